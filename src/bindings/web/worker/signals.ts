// A search blocks its worker, which then hears no message. Shared memory would need special headers
// from the site. So a signal is a blob's URL: the sender revokes it, and the worker, which can
// request it while it searches, finds it gone.

/** The sending end. */
export class Signal {
  readonly url = URL.createObjectURL(new Blob());

  /** Raises it, and frees it. */
  raise(): void {
    URL.revokeObjectURL(this.url);
  }
}

/** A worker that finds this one raised can see no signal at all. */
export const neverRaised = new Signal().url;
