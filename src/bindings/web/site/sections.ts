// Which part of the site has the page.

export interface Section {
  enter(): Promise<void> | void;
  leave?(): void;
}

let current: Section | undefined;

export const isIn = (section: Section): boolean => current === section;

export async function enter(section: Section): Promise<void> {
  const left = current;
  current = section;
  if (left !== section) left?.leave?.();
  await section.enter();
}

/** Frees the engine for long work. The section goes on afterwards, unless the work leads elsewhere. */
export async function whileSuspended(work: () => Promise<void>): Promise<void> {
  const [suspended, pause] = [current, { enter() {} }];
  await enter(pause);
  try {
    await work();
  } finally {
    if (suspended && isIn(pause)) await enter(suspended);
  }
}
