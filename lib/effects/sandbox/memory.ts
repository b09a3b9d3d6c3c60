import { LIMITS } from "@/lib/limits";

const KiB = 1024;
const PAGE = 64 * KiB;

/** QuickJS's build lays its memory out as static data, a stack of this size that grows down, and the heap. */
const BUILT_STACK_BYTES = 5 * KiB * KiB;

/** How much of that stack code may use. */
export const STACK_BYTES = 512 * KiB;

/** A memory that has had more than this in use is dropped, which gives its pages back to the system. */
const REUSABLE_BYTES = 16 * KiB * KiB;

const PAGES = Math.ceil((BUILT_STACK_BYTES + LIMITS.codeMemoryBytes) / PAGE);

/** All of one QuickJS instance's state. It has its full size from the start; untouched pages cost nothing. */
export class SandboxMemory extends WebAssembly.Memory {
  exhausted = false;

  constructor() {
    super({ initial: PAGES, maximum: PAGES });
  }

  override grow(pages: number) {
    this.exhausted = true;
    return super.grow(pages);
  }

  /**
   * Records the memory as it is. The function returned puts it back and zeroes what was used since, at a small part
   * of the cost of a new context, or answers false where the memory should be dropped instead.
   * `heapStart` is the address of the instance's first allocation.
   */
  snapshot(heapStart: number, allocate: (bytes: number) => void): () => boolean {
    const bytes = new Uint8Array(this.buffer);
    const staticEnd = heapStart - BUILT_STACK_BYTES;
    const stackEnd = heapStart - STACK_BYTES - PAGE;
    if (staticEnd <= 0 || Buffer.compare(bytes.subarray(staticEnd, stackEnd), Buffer.alloc(stackEnd - staticEnd))) {
      throw new Error("This build of QuickJS does not have the memory layout that the sandbox expects.");
    }
    const statics = bytes.slice(0, staticEnd);
    const untouched = bytes.slice(heapStart, heapStart + KiB * KiB);

    // The build does not export where its heap ends. Of the words that a large allocation moves, that is the highest.
    const words = new Uint32Array(this.buffer, 0, staticEnd >> 2);
    const before = words.slice();
    allocate(KiB * KiB);
    const heapEndAt = words.indexOf(Math.max(...words.filter((word, index) => word !== before[index])));
    const heap = untouched.subarray(0, (before[heapEndAt] ?? 0) - heapStart);

    const restore = () => {
      const heapEnd = words[heapEndAt] ?? Infinity;
      if (this.exhausted || heapEnd > REUSABLE_BYTES) return false;
      bytes.set(statics);
      bytes.fill(0, stackEnd, heapStart);
      bytes.set(heap, heapStart);
      bytes.fill(0, heapStart + heap.length, heapEnd);
      return true;
    };
    restore();
    return restore;
  }
}
