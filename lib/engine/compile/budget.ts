import { formatBytes, LIMITS } from "@/lib/limits";

export class OverBudget extends Error {}

/** Compiling holds the event loop, so what is slow to parse is limited for the whole definition. */
export class Budget {
  private templateChars = 0;
  private patterns = 0;

  spendOnTemplate(source: string): void {
    if ((this.templateChars += source.length) <= LIMITS.templateBytes) return;
    throw new OverBudget(
      `The workflow's templates add up to more than the limit of ${formatBytes(LIMITS.templateBytes)}.`,
    );
  }

  spendOnPattern(): void {
    if (++this.patterns <= LIMITS.patternsPerWorkflow) return;
    throw new OverBudget(`The workflow has more than the limit of ${LIMITS.patternsPerWorkflow} patterns.`);
  }
}
