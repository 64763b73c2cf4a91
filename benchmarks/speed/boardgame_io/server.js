// Just enough Dudo for the load's moves. Arguments: a port and a database URL.
const { Server, Origins } = require("boardgame.io/server");
const { INVALID_MOVE, TurnOrder } = require("boardgame.io/core");
const { PostgresStore } = require("bgio-postgres");

const roll = (held, random) => held.map((count) => (count ? random.D6(count) : []));

function nextWithDice({ G, ctx }) {
  let seat = ctx.playOrderPos;
  do seat = (seat + 1) % ctx.numPlayers;
  while (!G.held[seat]);
  return seat;
}

const dudo = {
  name: "dudo",
  disableUndo: true,
  setup({ ctx, random }) {
    const held = Array(ctx.numPlayers).fill(5);
    return { held, cups: roll(held, random), bids: [], reveal: null };
  },
  playerView: ({ G, playerID }) => ({ ...G, cups: G.cups[playerID] }),
  endIf: ({ G }) => G.held.filter(Boolean).length === 1,
  turn: { maxMoves: 1, order: { ...TurnOrder.DEFAULT, next: nextWithDice } },
  moves: {
    bid({ G, playerID }, quantity, face) {
      if (quantity <= (G.bids.at(-1)?.quantity ?? 0)) return INVALID_MOVE;
      G.bids.push({ seat: Number(playerID), quantity, face });
    },
    dudo({ G, playerID, random }) {
      const bid = G.bids.at(-1);
      if (!bid) return INVALID_MOVE;
      const count = G.cups.flat().filter((die) => die === bid.face || die === 1).length;
      G.held[count >= bid.quantity ? playerID : bid.seat] -= 1;
      Object.assign(G, { reveal: { bid, cups: G.cups }, cups: roll(G.held, random), bids: [] });
    },
  },
};

const [port, url] = process.argv.slice(2);
const db = new PostgresStore(url, { logging: false, pool: { max: 20 } });
// boardgame.io has no setting for the address, and would listen on every interface.
const server = Server({ games: [dudo], db, origins: [Origins.LOCALHOST] });
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
server.run(Number(port));
