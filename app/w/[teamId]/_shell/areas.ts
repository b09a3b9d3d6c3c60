export const AREA_TITLES = { main: "Go to", settings: "Team settings", account: "Your account" };
