// The panel of Waveshare's Pico-LCD-1.3: an ST7789, whose glass shows the first 240 of the 320 rows in its memory.
"use strict";

const [COLUMNS, ROWS, SIDE] = [240, 320, 240];
const [SLPOUT, INVON, DISPON, CASET, RASET, RAMWR, MADCTL, COLMOD] = [0x11, 0x21, 0x29, 0x2a, 0x2b, 0x2c, 0x36, 0x3a];
// MADCTL's other bits order the refresh, which changes no picture.
const [MY, MX, MV, BGR] = [0x80, 0x40, 0x20, 0x08];

/** The commands that decide what it shows. */
class Panel {
  /** As seen with the joystick on the left and the buttons on the right. */
  screen = Buffer.alloc(SIDE * SIDE * 2, 0xa5);
  settings = new Map([[MADCTL, [0]]]);
  pixelBytes = 0;
  bytes = 0;

  receive(isData, byte) {
    this.bytes++;
    if (!isData) {
      this.command = byte;
      this.settings.set(byte, []);
      if (byte === RAMWR) this.open();
    } else if (this.command === RAMWR) {
      this.pixelBytes++;
      if (this.offset++ % 2 === 0) this.highByte = byte;
      else this.store(this.offset / 2 - 1, (this.highByte << 8) | byte);
    } else {
      this.settings.get(this.command).push(byte);
    }
  }

  open() {
    [this.left, this.right, this.top, this.bottom] = [CASET, RASET].flatMap((command) => this.range(command));
    [this.mode] = this.settings.get(MADCTL);
    this.offset = 0;
    const [width, height] = this.mode & MV ? [ROWS, COLUMNS] : [COLUMNS, ROWS];
    if (this.right >= width || this.bottom >= height) throw new Error("the window is outside the memory");
  }

  range(command) {
    const bytes = Buffer.from(this.settings.get(command));
    return [bytes.readUInt16BE(0), bytes.readUInt16BE(2)];
  }

  store(index, color) {
    const { mode } = this;
    const width = this.right - this.left + 1;
    const [x, y] = [this.left + (index % width), this.top + Math.floor(index / width)];
    if (y > this.bottom) throw new Error("a pixel is outside the window");
    // The mirrors act on the memory's own axes, so after the exchange.
    let [column, row] = mode & MV ? [y, x] : [x, y];
    if (mode & MX) column = COLUMNS - 1 - column;
    if (mode & MY) row = ROWS - 1 - row;
    if (row >= SIDE) throw new Error("a pixel is off the glass");
    if (mode & BGR) color = ((color & 0x1f) << 11) | (color & 0x7e0) | (color >> 11);
    // The glass lies on its side: the memory's first row is its left edge, and the first column its bottom.
    this.screen.writeUInt16BE(color, 2 * ((SIDE - 1 - column) * SIDE + row));
  }

  /** Awake, on, inverted as these panels need, and in 16-bit colour. */
  get isShowing() {
    const { settings } = this;
    return [SLPOUT, DISPON, INVON].every((command) => settings.has(command)) && settings.get(COLMOD)[0] === 0x55;
  }
}

module.exports = { Panel };
