// Studying, collections and learning on the site.

import assert from "node:assert/strict";
import { closeAfterTests, inBrowser, native } from "./browser.js";

const NAME = "</script><img src=x onerror=alert(1)>";
const SHOT = `[White "${NAME}"] [Black "Bea"] [Result "0-2"] [GameType "20"]
1. 32-28 18-23 {<b>So</b>} 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26 0-2
`;
const CLUB = `Before the games\r\n${SHOT}\n[White "\xc9mile"]   [Black "Cas"] [GameType "25"]\n1.c3-d4   b6-a5 *\n\n[White "Typo"] [GameType "20"] 1. 32-23 *\n`;

closeAfterTests();

inBrowser("lines, arrows, the book, variations and notes, which a reload keeps", async ({ open }) => {
  const person = await open("#study");
  await person.sees("#lines .line:nth-child(3)", /Level|White|Black/);
  await person.sees("#board .arrow.best");
  await person.tab("Book");
  await person.page.locator("#book-pane .line button", { hasText: "1. 32-28" }).click();
  await person.isAt("1. 32-28");
  await person.press("Back");
  await person.drag(31, 26);
  await person.sees("#moves .variation .current", "1. 31-26");
  await person.tab("Notes");
  await person.page.getByLabel("Comment").fill("To the edge");
  await person.press("?!");
  await person.press("Promote line");
  await person.sees("#moves > .current", "1. 31-26?!");
  await person.hasStored("{To the edge} (");

  await person.page.reload();
  await person.sees("#moves", /1\. 31-26\?! To the edge\s*1\. 32-28/);
  await person.isAt("31-26");
  await person.page.keyboard.press("Delete");
  await person.seesNo("#moves", "31-26");
  await person.page.keyboard.press("u");
  await person.isAt("31-26");
});

inBrowser("a link opens the same move elsewhere, and a picture can be saved", async ({ open }) => {
  const person = await open("#study?game=russian&moves=c3-d4,f6-e5,d4xf6&ply=2&flip=1");
  await person.isAt("f6-e5");
  await person.menu("Link, picture and download…");
  assert.match(String(await person.download("Picture (SVG)")), /^(<\?xml.*\s)?<svg/);
  assert.equal((await person.download("Picture (PNG)")).toString("latin1", 1, 4), "PNG");
  assert.match(await person.page.locator("#share-link").inputValue(), /#study\?game=russian&moves=c3-d4,f6-e5,d4xf6&ply=2&flip=1$/);

  const misled = await open("#study?moves=32-23");
  await misled.sees("#toast", "illegal move 32-23");
});

inBrowser("twin captures are chosen from a list", async ({ open }) => {
  const person = await open("#study?game=spanish&fen=W:W2:B5,6,13,14,32");
  await person.click(2, 18);
  await person.press("2x11x18");
  await person.isAt("2x11x18");
});

inBrowser("a position is set up, looked up in the tables, and played on", async ({ open }) => {
  const person = await open("#study");
  await person.menu("Set up a position");
  await person.press("Clear the board");
  await person.click(3);
  await person.sees("#status", "crowning row");
  await person.page.getByRole("radio", { name: "White king" }).click();
  await person.click(3);
  await person.page.getByRole("radio", { name: "Black man" }).click();
  await person.click(16);
  await person.drag(16, 6);
  await person.press("Study this position");
  await person.sees("#engine-state", "Endgame tables");
  await person.sees("#lines .line", "wins");
  await person.menu("Play on from here…");
  await person.press("Play");
  await person.sees("#play-actions");
  await person.type("3-26");
  await person.hasMoves(2);
});

inBrowser("a collection is filtered, edited and downloaded with nothing lost", async ({ open }) => {
  const [person, file] = [await open(), Buffer.from(CLUB, "latin1")];
  await person.bring("club.pdn", file);
  await person.sees("#found", "3 games");
  await person.sees("#shelf-warning");
  assert.deepEqual(await person.download("Download"), file);
  await person.page.getByLabel("Filter").fill("emile");
  await person.sees("#found", "1 of 3");
  assert.doesNotMatch(String(await person.download("Download these")), /Bea/);

  await person.page.getByLabel("Filter").fill("black:bea");
  await person.page.locator("#rows .game", { hasText: NAME }).click();
  await person.sees("#title", `${NAME} - Bea`);
  await person.sees("#moves .comment", "<b>So</b>");
  assert.equal(await person.page.locator("img, #moves b").count(), 0);
  await person.type("33-28");
  await person.hasStored("33-28");

  const later = await open("#games");
  await later.press("Delete game 2");
  await later.sees("#found", "2 games");
  await later.press("Undo");
  await later.sees("#found", "3 games");
  const saved = String(await later.download("Download"));
  for (const part of ["Before the games", "( 1. 33-28 )", '[White "Émile"]   [Black', "1.c3-d4   b6-a5", "1. 32-23 *"]) assert.ok(saved.includes(part), part);
});

inBrowser("a bad file gets the message of the command line", async ({ open }) => {
  const [person, input] = [await open(), '[GameType "20"]\n1. 32-23 *\n'];
  await person.bring("bad.pdn", input);
  await person.sees("#toast", "bad.pdn: ");
  const cause = await person.page.locator("#toast").evaluate((toast) => toast.firstChild.textContent.match(/illegal move.*/)[0]);
  assert.throws(() => native(["pdn", "check", "-"], { input, stdio: "pipe" }), ({ stdout, stderr }) => (stdout + stderr).includes(cause));
  await person.bring("letter.txt", "Dear all,\nSee you on Friday.\n");
  await person.sees("#toast", /letter.txt: .*no game/);
  await person.bring("wide.pdn", Buffer.from(SHOT, "utf16le"));
  await person.sees("#toast", "UTF-16");
  await person.press("Read as…");
  await person.page.getByLabel("Encoding").fill("utf-16le");
  await person.press("Read");
  await person.sees("#rows li", "Bea");
});

inBrowser("a review, guessing the better move, and a puzzle from the game", async ({ open }) => {
  const person = await open("#study");
  await person.paste(SHOT);
  await person.hasMoves(8);
  await person.tab("Review");
  await person.press("Review this game");
  await person.sees("#accuracy", /White\d+%/);
  await person.page.locator("#graph circle.Blunder").first().click();
  await person.isAt("2. 37-32??");

  await person.page.reload();
  await person.tab("Review");
  await person.page.getByTitle("each mistake of White").click();
  await person.sees("#status", "37-32?? was played");
  await person.seesNo("#moves", "37-32");
  await person.type("37-32");
  await person.sees("#status", "37-32 is not it");
  await person.type("38-32");
  await person.sees("#status", "Solved");

  await person.menu("Make puzzles from this game");
  await person.sees("#status", "Black to play and win");
  await person.press("Hint");
  await person.sees("#board .hint");
  await person.drag(23, 29);
  await person.hasMoves(2);
  await person.press("Show solution");
  await person.sees("#moves", "19x26");
});

inBrowser("Damier composes a puzzle", async ({ open }) => {
  const person = await open("#puzzles");
  await person.sees("#status", "to play and win");
  await person.hasMoves(0);
  await person.page.reload();
  await person.sees("#status", "to play and win");
});
