// A conversation with the worker, which runs in a page of either browser. It gives what was heard.

export async function converse(startEngine, script) {
  const heard = {};
  const engine = startEngine(script);
  // Nothing waits for the worker to load.
  engine.send("uci");
  heard.handshake = await engine.ask("isready", "readyok");
  heard.bench = await engine.ask("bench 12", "");

  engine.send("setoption name Seed value 1");
  heard.searches = {};
  for (const game of ["international", "russian", "english", "tictactoe", "gomoku", "domineering"]) {
    engine.send(`setoption name Game value ${game}`);
    heard.searches[game] = await engine.ask("go depth 5", "bestmove");
  }

  engine.send("setoption name Game value international");
  await engine.ask("go infinite", "info depth 12");
  heard.duringSearch = await engine.ask("isready", "readyok");
  engine.send("query fen");
  heard.stopped = await engine.ask("stop", "response");

  engine.send("go infinite\ngo depth 99");
  engine.send("stop");
  heard.twoStopped = await engine.ask("query gameover", "response");

  await engine.ask("go ponder wtime 1000 btime 1000", "info depth 12");
  heard.pondered = await engine.ask("ponderhit", "bestmove");
  heard.refusal = await engine.ask("position startpos moves 32-23", "info string");
  engine.terminate();

  const hub = startEngine(script);
  heard.hub = await hub.ask("hub", "wait");
  await hub.ask("init", "ready");
  hub.send(`pos pos=W${"b".repeat(20)}${"e".repeat(10)}${"w".repeat(20)}`);
  hub.send("level infinite");
  await hub.ask("go analyze", "info");
  await hub.ask("ping", "pong");
  heard.hubStopped = await hub.ask("stop", "done");
  hub.terminate();
  return heard;
}
