// The relay of the single HTML file, which runs in a sandboxed frame. In a page that is opened from
// the disk, Chromium gives a worker an origin of its own, from which it cannot see a signal.

import { relay } from "./relay.ts";

onmessage = ({ data, ports }: MessageEvent<ArrayBuffer>) => {
  onmessage = null;
  relay(ports[0], URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
};
