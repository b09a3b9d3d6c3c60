import { randomInt } from "node:crypto";
import { newQuickJSWASMModuleFromVariant, newVariant, RELEASE_SYNC } from "quickjs-emscripten";
import { LIMITS } from "@/lib/limits";
import { CODE_FILE, NEVER_SETTLES, OUT_OF_MEMORY, returned, STACK_OVERFLOW, thrown, unwritable } from "./endings";
import { SandboxMemory, STACK_BYTES } from "./memory";
import { PRELUDE } from "./prelude";
import type { Ending, Job, OnLine, Outcome } from "./protocol";

const RANDOM_STEPS = 2 ** 47;

export interface Interpreter {
  /** Answers null where the job was stopped for outrunning `sliceMs`. */
  run(job: Job, sliceMs: number, onLine?: OnLine): Outcome | null;
  /** False once it can run nothing more. */
  usable: boolean;
}

/** A QuickJS instance that is put back, byte for byte, after each job. So no handle needs to be freed. */
export async function createInterpreter(): Promise<Interpreter> {
  const memory = new SandboxMemory();
  const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(RELEASE_SYNC, { wasmMemory: memory }));
  const ffi = quickjs.getFFI();
  const heapStart = ffi.QTS_NewRuntime();
  const runtime = quickjs.newRuntime({ maxStackSizeBytes: STACK_BYTES });
  const vm = runtime.newContext();

  let current: { code: string; logs: string[]; onLine?: OnLine; deadline: number; outran?: boolean; ending?: Ending };
  const mustStop = () => memory.exhausted || (current.outran ||= performance.now() > current.deadline);

  const print = vm.newFunction("print", (line) => {
    const full = current.logs.length >= LIMITS.codeLogLines;
    const text = full ? "… later lines were dropped" : String(JSON.parse(vm.getString(line)));
    current.logs.push(text);
    current.onLine?.(text);
  });
  const random = vm.newFunction("random", () => vm.newNumber(randomInt(RANDOM_STEPS) / RANDOM_STEPS));
  const finish = vm.newFunction("finish", (kindHandle, textHandle, stack) => {
    const [kind, text] = [vm.getString(kindHandle), vm.getString(textHandle)];
    if (kind === "returned") current.ending = returned(text);
    else if (kind === "unwritable") current.ending = unwritable(String(JSON.parse(text)));
    else current.ending = thrown(String(JSON.parse(text)), vm.getString(stack), current.code);
  });
  const limits = [LIMITS.codeLogLines, LIMITS.codeLogLineLength, LIMITS.jsonDepth].map((limit) => vm.newNumber(limit));
  const prelude = vm.evalCode(PRELUDE, "prelude", { type: "global" }).unwrap();
  const guest = vm.callFunction(prelude, vm.undefined, print, random, finish, ...limits).unwrap();
  const [start, report] = [vm.getProp(guest, "start"), vm.getProp(guest, "report")];
  runtime.setInterruptHandler(mustStop);

  const restore = memory.snapshot(heapStart, (bytes) => vm.newArrayBuffer(new ArrayBuffer(bytes)));

  function execute({ code, inputs }: Job) {
    const compiled = vm.evalCode(`(async function (inputs) {${code}\n})`, CODE_FILE, { type: "global" });
    if (compiled.error) vm.callFunction(report, vm.undefined, compiled.error);
    else vm.callFunction(start, vm.undefined, compiled.value, vm.newString(inputs));
    while (!current.ending && runtime.hasPendingJob() && !mustStop()) runtime.executePendingJobs(16);
  }

  return {
    usable: true,
    run(this: Interpreter, job, sliceMs, onLine) {
      const began = performance.now();
      current = { code: job.code, logs: [], onLine, deadline: began + sliceMs };
      this.usable = false;
      try {
        execute(job);
        this.usable = restore();
      } catch (error) {
        // Some of QuickJS's own recursion runs out of the thread's stack before it reaches its limit.
        if (error instanceof RangeError) current.ending = thrown(STACK_OVERFLOW, "", job.code);
        else if (!memory.exhausted)
          current.ending = thrown(`The code crashed its sandbox: ${String(error)}`, "", job.code);
      }
      if (current.outran && !memory.exhausted) return null;
      const ending = memory.exhausted ? OUT_OF_MEMORY : (current.ending ?? NEVER_SETTLES);
      return { ...ending, logs: current.logs, ms: performance.now() - began };
    },
  };
}
