/** A queue for each workspace, served in rotation so that one backlog holds up no other. */
export class RoundRobin<Item> {
  // A Map keeps the order in which keys were set, so deleting one and setting it again sends it to the back.
  private readonly queues = new Map<string, Item[]>();

  get isEmpty() {
    return this.queues.size === 0;
  }

  add(workspaceId: string, item: Item) {
    const queue = this.queues.get(workspaceId);
    if (queue) queue.push(item);
    else this.queues.set(workspaceId, [item]);
  }

  /** Takes up to `most` items from each workspace in turn, until none is left. That includes what is added meanwhile. */
  *turns(most: number): Generator<[workspaceId: string, items: Item[]]> {
    for (const [workspaceId, queue] of this.queues) {
      this.queues.delete(workspaceId);
      const items = queue.splice(0, most);
      if (queue.length > 0) this.queues.set(workspaceId, queue);
      yield [workspaceId, items];
    }
  }

  /** Ends a turn that took a while: the workspace goes to the back, with what it left undone first in its queue. */
  sendBack(workspaceId: string, undone: Item[]) {
    const queue = undone.concat(this.queues.get(workspaceId) ?? []);
    this.queues.delete(workspaceId);
    if (queue.length > 0) this.queues.set(workspaceId, queue);
  }
}
