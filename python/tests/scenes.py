"""The twins of the scenes in tests/scenes: the same calls in the same order, and so the same numbers."""

import math
import struct

import tweenlet as tl

FRAMES = 600
SEED = 7
TICKS_PER_SECOND = 72_000


class Trace:
    """All that a scene has shown so far, folded into one number."""

    def __init__(self, scalar):
        self.scalar, self.number = scalar, 0

    def fold(self, *words):
        for word in words:
            self.number = (self.number * 31 + word) % 2**32

    def fold_numbers(self, *numbers):
        for number in numbers:
            is_float = self.scalar == "f32"
            self.fold(int.from_bytes(struct.pack(">f", number), "big") if is_float else int(number * 65536))

    def fold_views(self, views):
        for view in views:
            self.fold_numbers(*view.transform, *(view.bounds or [0] * 4), view.opacity)

    def advance(self, stage, ticks):
        for event in stage.advance(ticks / TICKS_PER_SECOND):
            self.fold(event.playback.id if event.playback else 0, round(event.time * TICKS_PER_SECOND))
        self.fold(stage.checksum())


def checksum(path, scalar, label=""):
    stage, bank, trace = tl.Stage(scalar=scalar, seed=SEED), tl.load(path), Trace(scalar)
    if label:
        play_every_clip(stage, bank, label, trace)
    else:
        play_show(stage, bank, trace)
    return trace.number


def play_every_clip(stage, bank, label, trace):
    runs = [stage.play(clip, keep=True) for clip in bank.clips]
    for frame in range(FRAMES):
        if frame == 200:
            for run in runs:
                run.goto(label, recursive=True)
        trace.advance(stage, TICKS_PER_SECOND // 60)


def play_show(stage, bank, trace):
    motions = Motions(stage, bank)
    parts = Parts(stage, bank)
    figure = Figure(stage, bank)
    game = Game(stage, bank, parts.level)
    for frame in range(FRAMES):
        motions.direct(frame)
        parts.direct(frame)
        figure.direct(frame)
        game.direct(frame)
        trace.advance(stage, 600 + 173 * (frame % 8))
        trace.fold_numbers(motions.y.velocity, motions.variable)
        trace.fold_views(stage.views())
        figure.fold(trace)
        game.fold(trace, frame)


class Motions:
    """The animator's part of the show."""

    def __init__(self, stage, bank):
        self.stage, self.variable = stage, 0.0
        self.slow = stage.clock()
        self.slow.speed, self.slow.cap = 0.75, 0.02
        self.y, self.scale, self.glad = self.channels(3)
        stage.set_flag("glad", self.glad)
        stage.play(tl.to({self.y: 240}, 5))
        self.play_every_curve()
        self.play_chain_and_path()
        self.play_styles()
        scroll, height = self.channels(2)
        stage.play(tl.fling({scroll: 900}, friction=3))
        stage.play(tl.bounce({height: 120}, gravity=900, restitution=0.5))
        self.arm = stage.channel(limits=(-5, 80)), stage.channel(resolution=1)
        self.fading = stage.play(bank.clip("fade away"))
        self.shapes = stage.play(bank.clip("shapes"), fade=0.3)

    def channels(self, count):
        return [self.stage.channel() for _ in range(count)]

    def play_every_curve(self):
        for index, curve in enumerate(tl.CURVES):
            goal = {self.stage.channel(index): 300 - 20 * index}
            self.stage.play(tl.to(goal, (400 + 37 * index) / 1000, ease=curve, repeat=math.inf, yoyo=True))

    def play_chain_and_path(self):
        x, path_x, path_y, heading = self.channels(4)
        steps = tl.sequence(
            tl.to({x: 100}, 0.3, ease="ease"),
            tl.cue(1),
            tl.wait(0.1),
            tl.by({x: -30}, 0.2, rounded=True),
            tl.from_({x: 5}, 0.15, ease="linear(0, 0.3, 1.1 66.6%, 1)"),
        )
        chain = self.stage.play(steps, repeat=2, yoyo=True, delay=0.05, clock=self.slow)
        points = [(0, 0), (100, 0), (100, 50), (200, 80)]
        self.stage.play(tl.path((path_x, path_y), points, 2, heading=heading), after=chain)

    def play_styles(self):
        turn, glow, (angle, bound) = tl.Rotation(self.channels(4)), tl.Color(self.channels(3)), self.channels(2)
        bound.bind(self, "variable")
        steps = [
            tl.from_to({turn: ((0, 0, 0, 1), (0.5, 0.5, 0.5, 0.5))}, 1.5),
            tl.to({glow: (1, 0.5, 0.25)}, 0.9, ease="out_back"),
            tl.to({angle: 350}, 0.7, angle=360),
            tl.to({bound: 9}, 0.8, ease=lambda x: 0 if x < 0.5 else x),
        ]
        self.stage.play(tl.stagger(*steps, gap=0.1))

    def direct(self, frame):
        if frame % 64 == 40:
            target = 240 if frame & 64 == 0 else -16
            self.stage.play(tl.spring({self.y: target}, stiffness=300, damping=8))
            self.stage.play(tl.spring({self.scale: target}, stiffness=100, damping=30), policy="take_over")
        if frame % 25 == 5:
            goals = {self.arm: (90 if frame % 2 == 1 else -20, frame % 7)}
            self.stage.play(tl.move(goals, speed=120, acceleration=400, jerk=2000 if frame < 300 else None))
        match frame:
            case 50:
                self.glad.value = 1
            case 70:
                self.slow.pause()
            case 80:
                self.slow.resume()
            case 90:
                self.shapes.speed = 1.75
            case 140:
                self.shapes.reverse()
            case 150:
                self.shapes.pause()
            case 160:
                self.shapes.resume()
            case 170:
                self.shapes.seek(0.125)
            case 190:
                self.shapes.goto("again")
            case 240:
                self.y.value = 7
            case 590:
                self.shapes.finish()


class Parts:
    """The stage's part."""

    def __init__(self, stage, bank):
        self.stage = stage
        stage.set_screen_size(160, 120)
        stage.set_action_bank(bank)
        self.level = stage.scene(bank.prefab("level"))
        stage.show_scene(self.level, fader="none")
        self.hero = hero = self.level.root.find("hero")
        alpha, x, y, *scale = map(hero.channel, ["alpha", "offset.x", "offset.y", "scale.x", "scale.y"])
        self.machine = stage.machine(home=hero)
        self.machine.define("appear", tl.effects.fade_in(alpha))
        self.machine.define("normal", tl.effects.pulse(tl.Vector([*scale, alpha])))
        self.machine.define("exit", tl.effects.scale_out(tl.Vector(scale)))
        self.machine.define("selected", tl.parallel(tl.to({scale[0]: 2}), tl.to({alpha: 0.75})), held=True)
        self.machine.define("hover", tl.to({scale[0]: 0.5}, ease="out_quad"), held=True, priority=1)
        self.machine.define("wave", bank.clip("wave"), channels={"x": x, "y": y}, fade=0.1)
        self.machine.set_rule("wave", "exit", "coexist")
        self.sprite = stage.sprite(bank.clip("hero/idle"), home=hero)
        self.sprite.set_frozen_while_hidden()
        self.gauge = stage.gauge(0, 100, value=80, home=self.level, step=2.5, trail=0.4, trail_ease="out_quad")

    def direct(self, frame):
        stage, root = self.stage, self.level.root
        match frame:
            case 5:
                self.machine.apply("appear", "normal")
            case 10:
                self.sprite.request("run", "walk", lifetime=1)
            case 20:
                self.gauge.value = 31
            case 30:
                self.sprite.request("hurt")
            case 35 | 300:
                self.machine.apply("wave")
            case 33 | 42:
                self.hero.visible = frame == 42
            case 45:
                root.delay(1, 9)
            case 60:
                self.gauge.press()
                self.gauge.move(64)
                self.gauge.release()
            case 75:
                self.gauge.tween(1, 1)
            case 100 | 330:
                stage.show_modal(stage.scene())
            case 120:
                stage.hide_modal()
            case 130:
                self.machine.apply("hover")
            case 140 | 290:
                self.machine.apply("selected")
            case 150:
                self.machine.stop("hover")
            case 165:
                self.machine.stop("selected")
            case 175:
                self.hero.run_action("showModal", "notice")
            case 210:
                root.goto("cheer")
            case 220:
                self.hero.set_parent(root.find("hat"))
            case 250:
                root.pause()
            case 260:
                root.resume()
            case 305:
                self.machine.apply("exit")
            case 340:
                stage.show_scene(stage.scene())
            case 420:
                stage.close_scene(fader="built_in")
            case 560:
                self.hero.remove()


class Figure:
    """The rig's part."""

    def __init__(self, stage, bank):
        self.stage, self.stroll, self.sprint, rig = stage, bank.clip("stroll"), bank.clip("sprint"), bank.rig("figure")
        self.pose = stage.pose(rig, root_motion="hips", root_turn=True)
        weight = stage.channel()
        stage.play(tl.to({weight: 1}, 4))
        self.arm = self.pose.layer(mask=dict.fromkeys(rig.branch("arm"), 0.75))
        stage.play(self.sprint, pose=self.pose.layer(weight=weight, additive=True))
        self.playback = stage.play(self.stroll, pose=self.pose)

    def direct(self, frame):
        stage = self.stage
        match frame:
            case 60:
                self.playback = stage.play(self.sprint, pose=self.pose, fade=0.5)
            case 75:
                self.playback = stage.play(self.stroll, pose=self.pose, fade=0.3)
            case 110:
                stage.play(self.stroll, pose=self.arm, fade=0.2)
            case 180:
                pace = stage.channel()
                stage.play(tl.to({pace: 2}, 5))
                self.playback = stage.play(tl.Blend({0: self.stroll, 2: self.sprint}, pace), pose=self.pose, fade=0.4)
            case 310:
                self.playback.seek(0.125)
            case 400:
                self.playback.reverse()
            case 500:
                self.arm.remove()

    def fold(self, trace):
        trace.fold_numbers(*self.pose.world_matrices()[:, :3].flat, *self.pose.skinning_matrices()[:, :3].flat)
        translation, turn = self.pose.take_root_motion()
        trace.fold_numbers(*self.pose.morph_weights(), *translation, turn)


def edition(tracks, seconds, end):
    keys = [tl.Key(0, 0), tl.Key(seconds, end)]
    tracks = [tl.Track(name, keys) for name in tracks]
    return tl.Bank([tl.TimedClip("dash", tracks, loops=True, labels={"half": seconds / 2})])


class Game:
    """A game's part."""

    def __init__(self, stage, bank, level):
        self.stage, self.bank, self.world = stage, bank, level.root.clock
        self.own = stage.clock(parent=self.world)
        self.own.speed = 0.75
        self.runner = runner = stage.node("runner", home=(level, self.own))
        runner["rSpeed"] = 0.25
        x, y = map(runner.channel, "xy")
        runner.play(tl.to({x: 60}, 5, ease="out_sine"))
        runner.play(bank.clip("hop"), speed=1.75)

        self.pair, dashed = ({track: stage.channel(1) for track in "xy"} for _ in range(2))
        steps = (tl.from_({item: 0}, 0.2) for item in self.pair.values())
        stage.play(tl.stagger(*steps, gap=0.15, hold_start=True))

        self.first, self.second = edition("xy", 2, 100), edition("y", 0.7, -40)
        self.dash = stage.play(self.first.clip("dash"), channels=dashed)
        self.watched = [x, y, dashed["y"], self.pair["y"]]
        self.kept = [dashed["x"]]

    def direct(self, frame):
        stage = self.stage
        match frame:
            case 15:
                self.dash.goto("half", fade=0.3, fade_ease="out_quad")
            case 30:
                stage.play(self.bank.clip("wave"), channels=self.pair, delay=0.1, hold_start=True)
            case 50:
                stage.play(self.first.clip("dash"), channels=self.pair, in_phase=True)
            case 55 | 85:
                self.world.speed = 0.5 if frame == 55 else 1
            case 65:
                self.own.pause()
            case 72:
                self.own.resume()
            case 95:
                self.kept += [stage.color("SteelBlue"), stage.color("#f83c")]
            case 200:
                stage.replace_bank(self.first, self.second)

    def fold(self, trace, frame):
        ahead = 97 * (frame % 13) / TICKS_PER_SECOND
        trace.fold_numbers(*(channel.value_ahead(ahead) for channel in self.watched))
        offset = tl.Offset(position=(3, -1.25), rotation=0.25, scale=(1.25, 0.75), alpha=0.5)
        trace.fold_views(self.stage.views(ahead=ahead, offsets={self.runner: offset}))
