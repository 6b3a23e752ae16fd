// Runs a UF2 on an emulated Pico that is wired as docs/embedded.md says. Reads a plan as JSON, and writes a report.
"use strict";

const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { ConsoleLogger, GPIOPinState, LogLevel, Simulator } = require("rp2040js");
const { Panel } = require("./st7789.cjs");

const PINS = { dataCommand: 8, chipSelect: 9, busy: 25, select: 15, next: 17, back: 19 };
const FLASH = 0x10000000;
const RAM = 0x20000000;
const NANOS_PER_CYCLE = 8;

function flash(chip, uf2) {
  for (let block = 0; block < uf2.length; block += 512) {
    const [address, size] = [uf2.readUInt32LE(block + 12), uf2.readUInt32LE(block + 16)];
    chip.flash.set(uf2.subarray(block + 32, block + 32 + size), address - FLASH);
  }
  // There is no boot ROM, so start where the second-stage loader would jump.
  chip.core.VTOR = FLASH + 0x100;
  chip.core.reset();
}

/** Takes what has been written to the first RTT channel, as a debug probe does. */
function drainLog(chip, log) {
  const channel = RAM + Buffer.from(chip.sram.buffer).indexOf("SEGGER RTT") + 24;
  const [buffer, size, written, read] = [4, 8, 12, 16].map((offset) => chip.readUint32(channel + offset));
  for (let at = read; at !== written; at = (at + 1) % size) log.push(chip.readUint8(buffer + at));
  chip.writeUint32(channel + 16, written);
}

function run(plan) {
  const { rp2040: chip, clock } = new Simulator();
  const { core, gpio } = chip;
  chip.logger = new ConsoleLogger(LogLevel.Error);
  chip.onBreak = () => {
    throw new Error(`the firmware stopped at ${core.PC.toString(16)}`);
  };
  flash(chip, fs.readFileSync(plan.uf2));

  const [panel, frames, log] = [new Panel(), [], []];
  const isHigh = (pin) => gpio[pin].value === GPIOPinState.High;
  let [isData, isSelected] = [false, false];
  gpio[PINS.dataCommand].addListener(() => (isData = isHigh(PINS.dataCommand)));
  gpio[PINS.chipSelect].addListener((state) => (isSelected = state === GPIOPinState.Low));
  chip.spi[1].onTransmit = (byte) => {
    if (isSelected) panel.receive(isData, byte);
    chip.spi[1].completeTransmit(0);
  };

  let frameStart, firstCycle;
  gpio[PINS.busy].addListener(() => {
    if (isHigh(PINS.busy)) {
      frameStart = core.cycles;
      firstCycle ??= frameStart;
      panel.bytes = panel.pixelBytes = 0;
    } else if (frameStart !== undefined) {
      const digest = panel.isShowing ? createHash("md5").update(panel.screen).digest("hex") : "dark";
      frames.push({ cycles: core.cycles - frameStart, pixels: panel.pixelBytes / 2, bytes: panel.bytes, digest });
      drainLog(chip, log);
    }
  });

  clock.tick(plan.start_micros * 1e3);
  const at = (millis, action) => clock.createAlarm(action).schedule(millis * 1e6);
  for (const button of ["select", "next", "back"]) gpio[PINS[button]].setInputValue(true);
  for (const [millis, button, isDown] of plan.keys) at(millis, () => gpio[PINS[button]].setInputValue(!isDown));
  let [stall, isOver] = [0, false];
  for (const [millis, length] of plan.stalls) at(millis, () => (stall = length));
  at(plan.millis, () => (isOver = true));

  const stackTop = core.SP;
  let stackBottom = stackTop;
  while (!isOver) {
    // The clock moves after a few instructions at a time, which is faster.
    const before = core.cycles;
    for (let count = 0; count < 16 && !core.waiting; count++) {
      core.executeInstruction();
      stackBottom = Math.min(stackBottom, core.SP);
    }
    clock.tick(core.cycles > before ? (core.cycles - before) * NANOS_PER_CYCLE : clock.nanosToNextAlarm);
    if (stall > 0) {
      clock.tick(stall * 1e6);
      stall = 0;
    }
  }
  const awake = core.cycles - firstCycle;
  return { frames, awake, stack: stackTop - stackBottom, log: Buffer.from(log).toString("hex") };
}

process.stdout.write(JSON.stringify(run(JSON.parse(fs.readFileSync(0)))));
