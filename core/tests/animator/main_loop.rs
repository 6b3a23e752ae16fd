//! Following a counter.

use tweenlet::math::Ticks;
use tweenlet::play::{Animate, Capacity, Channel, Clock, Counter, Error, EventKind, MainLoop, VecAnimator};
use tweenlet::stage::{StageCapacity, VecStage};

use crate::support::{ms, to};

type Anim = VecAnimator<f32>;

fn looping(counter: Counter) -> (MainLoop<Anim>, [Channel; 2]) {
    let mut anim = Anim::with_capacity(Capacity::new().changes()).unwrap();
    let channels = [(); 2].map(|()| anim.add_channel(0.0).unwrap());
    (MainLoop::new(anim, counter), channels)
}

#[test]
fn a_motion_that_starts_after_slow_work_begins_at_its_beginning_and_the_others_go_on() {
    let (mut main, [x, y]) = looping(Counter::MILLIS);
    main.at(u32::MAX - 99).play(to(x, 1000.0, 1000)).unwrap();
    main.frame(0);
    main.at(250).play(to(y, 300.0, 300)).unwrap();
    main.frame(282);
    assert_eq!([x, y].map(|channel| main.value(channel).unwrap().round()), [382.0, 32.0]);
}

#[test]
fn calls_within_a_millisecond_share_an_instant() {
    let (mut main, [x, y]) = looping(Counter::MICROS);
    main.frame(0);
    main.at(5000).play(to(x, 1.0, 100)).unwrap();
    main.at(5999).play(to(y, 1.0, 100)).unwrap();
    main.frame(55_000);
    assert_eq!(main.values()[..2], [0.5, 0.5]);
}

#[test]
fn a_call_after_slow_drawing_does_not_keep_the_loop_awake() {
    let (mut main, [x, _]) = looping(Counter::MILLIS);
    main.frame(0);
    main.at(8).next_event();
    assert_eq!(main.sleep_time(8), None);
    main.at(8).play(to(x, 1.0, 10).delay(ms(500))).unwrap();
    main.frame(8);
    main.at(18).next_event();
    assert_eq!(main.sleep_time(18), Some(490));
}

fn the_next_frame_shows_what_ended_in_catching_up<A: Animate>(animator: A, inner: fn(&mut A) -> &mut Anim) {
    let mut main = MainLoop::new(animator, Counter::MILLIS);
    let x = inner(main.at(0)).add_channel(0.0).unwrap();
    inner(main.at(0)).play(to(x, 8.0, 10)).unwrap();
    main.frame(0);
    main.at(12);
    assert_eq!(main.sleep_time(12), Some(5));
    let anim = inner(main.frame(17));
    assert_eq!(anim.changed().collect::<Vec<_>>(), [x]);
    assert!(std::iter::from_fn(|| anim.next_event()).any(|event| event.kind == EventKind::Completed));
    assert_eq!(main.sleep_time(17), None);
    assert_eq!(inner(main.frame(20)).changed().count(), 0);
}

#[test]
fn the_next_frame_shows_what_ended_in_catching_up_alone_or_on_a_stage() {
    let room = Capacity::new().changes();
    the_next_frame_shows_what_ended_in_catching_up(Anim::with_capacity(room).unwrap(), |anim| anim);
    let mut stage = VecStage::with_capacity(StageCapacity::new(room)).unwrap();
    stage.add_node(Clock::MAIN, "").unwrap();
    the_next_frame_shows_what_ended_in_catching_up(stage, |stage| stage);
}

#[test]
fn it_wakes_in_the_very_count_at_any_rate_and_misses_no_wrap() {
    for (per_second, bits) in [(1000, 32), (32_768, 24), (1_000_000, 16), (100, 8), (240_000_000, 32)] {
        let (mut main, [x, _]) = looping(Counter::new(per_second, bits).unwrap());
        let read = |counts: u64| ((counts + (1 << bits) - 3) % (1 << bits)) as u32;
        main.at(read(0)).play(to(x, 1.0, 0).delay(ms(45_007))).unwrap();
        let mut counts = 0;
        while main.frame(read(counts)).value(x) == Ok(0.0) {
            // Drawing takes a count.
            counts += 1 + u64::from(main.sleep_time(read(counts + 1)).unwrap());
        }
        assert_eq!(counts, (45_007 * u64::from(per_second)).div_ceil(1000), "{per_second}");
    }
}

#[test]
fn frames_come_at_their_rate_however_long_drawing_takes() {
    let (mut main, [x, _]) = looping(Counter::MILLIS);
    assert_eq!(main.sleep_time(7), Some(0));
    main.set_frame_rate(50);
    main.at(7).play(to(x, 1.0, 0).over(Ticks::from_millis(1000))).unwrap();
    main.frame(7);
    assert_eq!([7, 12, 27, 90].map(|now| main.sleep_time(now).unwrap()), [20, 15, 0, 0]);
}

#[test]
fn a_counter_that_cannot_count_is_refused() {
    for (per_second, bits) in [(0, 32), (1, 0), (1, 33)] {
        assert_eq!(Counter::new(per_second, bits), Err(Error::Counter));
    }
}
