// Every job; a line here lets workers take it.
export {};
