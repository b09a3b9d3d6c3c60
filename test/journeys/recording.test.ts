import { expect, test } from "vitest";
import { sampleOf } from "@/lib/journeys/answers/samples";
import { seededRandom } from "@/lib/journeys/random";
import { Recording } from "@/lib/journeys/scenarios/recording";
import { ask, compiled, is, licence, owner, run, TODAY } from "./support";

const tasks = {
  repeats: [{ id: "rows", min: 0, max: 2 }],
  pages: [
    {
      id: "list",
      tasks: [
        { id: "first", startPage: "a" },
        { id: "second", startPage: "c", after: ["first"] },
      ],
      next: [{ to: "check" }],
    },
    ask("a", "boolean"),
    ask("b", "date", { when: is("a", "eq", true) }),
    ask("c", "text", { repeat: "rows" }),
    { id: "check", kind: "summary", actions: [{ id: "mail", type: "email", params: { to: "{{ @.c }}" } }] },
  ],
};

/** One of the moves that the walk-through offers here. */
function moveAtRandom(recording, random) {
  const { journey } = recording;
  const { at, previous, trail, tasks } = journey.walk;
  const pick = (items) => items[random(items.length)];
  const follow = (link) => () => recording.follow(link);
  function submit() {
    const typed = journey.fields().flatMap(({ field, choices }) => {
      const known = random(4) > 0 ? owner.answers[field.id] : undefined;
      const valid = choices.length ? pick(choices).id : (known ?? sampleOf(field.source, { today: TODAY, choices }));
      const answer = random(8) === 0 ? "" : field.source.type === "boolean" ? random(2) === 0 : valid;
      return random(6) === 0 ? [] : [[field.id, answer]];
    });
    recording.submit(new Map(typed));
  }
  const moves = [];
  if (at.kind === "rows") {
    if (at.rows >= at.repeat.min) moves.push(submit, submit);
    if (at.rows < at.repeat.max) moves.push(follow({ control: "addRow" }));
    moves.push(follow({ control: "removeRow", repeatIndex: random(at.rows) }));
  } else {
    if (at.page.kind !== "exit") moves.push(submit, submit, submit);
    if (previous) moves.push(follow({ control: "back" }));
    const { page, row } = pick([...trail.values()].filter(({ page }) => page.fields.length)) ?? {};
    if (at.page.kind === "summary" && page)
      moves.push(...Array(4).fill(follow({ control: "change", pageId: page.id, repeatIndex: row })));
    for (const { id } of at.page.tasks.filter(({ id }) => tasks.get(id) !== "cannotStart"))
      moves.push(follow({ control: "selectTask", taskId: id }));
  }
  pick(moves)();
}

test.each([licence, tasks])("any walk saves as a scenario that replays it (%#)", async (definition) => {
  const [form, random] = [compiled(definition), seededRandom()];
  const endings = new Set();
  for (let walk = 0; walk < 100; walk++) {
    const recording = new Recording(form, TODAY);
    for (let left = random(40); !recording.journey.ended && (left > 0 || !recording.scenario()); left--)
      moveAtRandom(recording, random);
    const scenario = { ...recording.scenario(), assertions: recording.observations() };
    const { verdict, execution, validation } = await run(form, scenario);
    expect({ verdict, validation }, JSON.stringify(scenario)).toEqual({
      verdict: "passed",
      validation: recording.journey.validation,
    });
    endings.add(execution.status);
  }
  expect([...endings]).toEqual(expect.arrayContaining(["completed", "stopped", "validationStopped"]));
});
