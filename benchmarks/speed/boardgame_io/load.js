// Plays as benchmarks/rig/load.py does, and prints the moves made. One socket serves a whole
// table, so that the server sends one view for each move, as Dudo does.
// Arguments: clients, tables, seconds, and the ports of the servers that share the tables.
const { io } = require("socket.io-client");

const [clients, tables, seconds, ...ports] = process.argv.slice(2).map(Number);
const PLAYERS = 4;
const BIDS_IN_A_ROUND = 5;

const heard = (socket, event) =>
  new Promise((resolve) => socket.once(event, (_match, said) => resolve(said)));

async function startTable(port) {
  const origin = `http://127.0.0.1:${port}`;
  const post = async (path, body) => {
    const request = { method: "POST", headers: { "Content-Type": "application/json" } };
    return (await fetch(`${origin}/games/dudo/${path}`, { ...request, body: JSON.stringify(body) })).json();
  };
  const { matchID } = await post("create", { numPlayers: PLAYERS });
  const keys = [];
  for (let seat = 0; seat < PLAYERS; seat++) {
    keys.push((await post(`${matchID}/join`, { playerID: `${seat}`, playerName: "Guest" })).playerCredentials);
  }
  const socket = io(`${origin}/dudo`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", matchID, "0", keys[0], PLAYERS);
  return { matchID, keys, socket, state: (await heard(socket, "sync")).state };
}

async function move(table) {
  const { G, ctx, _stateID } = table.state;
  const mayRaise = G.bids.length < Math.min(BIDS_IN_A_ROUND, G.held.reduce((a, b) => a + b));
  const chosen = mayRaise ? { type: "bid", args: [G.bids.length + 1, 2] } : { type: "dudo", args: [] };
  const playerID = ctx.currentPlayer;
  const payload = { ...chosen, playerID, credentials: table.keys[playerID] };
  table.socket.emit("update", { type: "MAKE_MOVE", payload }, _stateID, table.matchID, playerID);
  table.state = await heard(table.socket, "update");
}

async function main() {
  const started = [];
  for (let n = 0; n < tables; n++) started.push(await startTable(ports[n % ports.length]));
  const end = Date.now() + 1000 * seconds;
  let moves = 0;
  const oneClient = async (number) => {
    const mine = started.filter((_table, n) => n % clients === number);
    for (let turn = 0; Date.now() < end; turn++, moves++) {
      if (mine[turn % mine.length].state.ctx.gameover) throw new Error("The games ran out");
      await move(mine[turn % mine.length]);
    }
  };
  await Promise.all(Array.from({ length: clients }, (_, number) => oneClient(number)));
  console.log(moves);
  process.exit();
}

main();
