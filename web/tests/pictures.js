// Draws the images that the tests and the screenshots give to the page.

/** A PNG of a board, with numbers or with pieces of a picture. `hidden` numbers are left out. */
export async function drawBoard(
  page,
  board,
  { pieces = false, hidden = [], margin = 60, whole = false } = {},
) {
  const rows = board.split("/").map((row) => row.split(",").map(Number));
  const url = await page.evaluate(
    ({ rows, pieces, hidden, margin, whole }) => {
      const [CELL, columns] = [120, rows[0].length];
      const canvas = (extra) => {
        const size = { width: columns * CELL + extra, height: rows.length * CELL + extra };
        return Object.assign(document.createElement("canvas"), size).getContext("2d");
      };
      const [art, shot] = [canvas(0), canvas(2 * margin)];
      let seed = 7;
      const random = (limit) => {
        seed = (seed * 48271) % 2147483647;
        return seed % limit;
      };
      art.filter = "blur(3px)";
      for (let radius = 700; radius > 14; radius *= 0.96) {
        art.fillStyle = `hsl(${random(360)} 60% ${30 + random(45)}%)`;
        art.beginPath();
        art.arc(random(art.canvas.width), random(art.canvas.height), radius, 0, 7);
        art.fill();
      }
      if (whole) return art.canvas.toDataURL();
      shot.fillStyle = "#e8e8e8";
      shot.fillRect(0, 0, shot.canvas.width, shot.canvas.height);
      Object.assign(shot, { font: "56px sans-serif", textAlign: "center", textBaseline: "middle" });
      for (const [cell, tile] of rows.flat().entries()) {
        const corner = (at) => [(at % columns) * CELL, Math.floor(at / columns) * CELL];
        const [x, y] = corner(cell).map((at) => at + margin);
        shot.fillStyle = tile ? "#fff8e0" : "#333";
        shot.fillRect(x + 2, y + 2, CELL - 4, CELL - 4);
        shot.fillStyle = "#222";
        if (tile && pieces)
          shot.drawImage(
            art.canvas,
            ...corner(tile - 1),
            CELL,
            CELL,
            x + 1,
            y + 1,
            CELL - 2,
            CELL - 2,
          );
        else if (tile && !hidden.includes(tile)) shot.fillText(tile, x + CELL / 2, y + CELL / 2);
      }
      return shot.canvas.toDataURL();
    },
    { rows, pieces, hidden, margin, whole },
  );
  return Buffer.from(url.split(",")[1], "base64");
}

/** A JPEG of 12 megapixels, in which a PNG lies on a table, a little askew. */
export async function photograph(page, png) {
  const url = await page.evaluate(async (bytes) => {
    const board = await createImageBitmap(
      new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]),
    );
    const size = { width: 3000, height: 4000 };
    const photo = Object.assign(document.createElement("canvas"), size).getContext("2d");
    photo.fillStyle = "#976";
    photo.fillRect(0, 0, size.width, size.height);
    photo.rotate(0.04);
    photo.drawImage(board, 400, 700, 2400, 2400);
    return photo.canvas.toDataURL("image/jpeg");
  }, png.toString("base64"));
  return Buffer.from(url.split(",")[1], "base64");
}
