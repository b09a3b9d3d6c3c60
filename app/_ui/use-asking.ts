import { useState } from "react";

/** For a menu whose items each open a dialog: `ask` opens one, and `shownFor` gives that dialog its props. */
export function useAsking<Question extends string>() {
  const [asking, ask] = useState<Question>();
  const close = () => ask(undefined);
  const shownFor = (...questions: Question[]) => ({
    open: questions.some((one) => one === asking),
    onOpenChange: close,
  });
  return { asking, ask, close, shownFor };
}
