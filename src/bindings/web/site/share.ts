// A position or a game for others: as a link, as text, or as a picture.

import { linkTo } from "./address.ts";
import { askModel } from "./model.ts";
import { current } from "./study.ts";
import { addCommands, download, element, find } from "./ui.ts";

const picture = (): Promise<string> => askModel({ picture: current().isFlipped });

async function savePng(): Promise<void> {
  const image = element("img", { src: URL.createObjectURL(new Blob([await picture()], { type: "image/svg+xml" })) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  download("position.png", await canvas.convertToBlob());
}

function share(): void {
  const { view, isFlipped } = current();
  const texts = { link: new URL(`#${linkTo(view, isFlipped)}`, location.href).href, fen: view.fen, pdn: view.pdn };
  for (const [name, text] of Object.entries(texts)) find<HTMLInputElement>(`#share-${name}`).value = text;
  for (const copy of document.querySelectorAll<HTMLElement>("[data-copy]")) {
    copy.textContent = "Copy";
    copy.onclick = async () => {
      const field = find<HTMLInputElement>(`#${copy.dataset.copy}`);
      field.select();
      // Without HTTPS there is no clipboard, and the selected text is left for the person to copy.
      if (!navigator.clipboard) return;
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    };
  }
  find<HTMLDialogElement>("#share-dialog").showModal();
}

addCommands({
  share,
  "save-png": savePng,
  "save-svg": async () => download("position.svg", await picture()),
  "save-pdn": () => download(`${current().view.title}.pdn`, current().view.pdn),
}, "study", "solve");
