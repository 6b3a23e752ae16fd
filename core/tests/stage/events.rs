//! A stage's events in a queue that is too short for them.

use tweenlet::math::Ticks;
use tweenlet::play::{Capacity, Clock, Event, EventKind, Memory, Options, Step};
use tweenlet::stage::{Order, SliceStage, Stage, StageCapacity, StageEvent, State, VecStage};

use crate::support::ms;

const MACHINES: u32 = 20;
const ROOM: Capacity = Capacity::new().playbacks(2 * MACHINES as usize).steps(8 * MACHINES as usize);

/// Each machine plays a state of 50 cues, which lasts as many half-seconds as the machine's number.
fn play_states(stage: &mut Stage<f32, impl Memory<f32>>) -> Vec<Event> {
    for number in (1..=MACHINES).rev() {
        let machine = stage.add_machine(Clock::MAIN).unwrap();
        let steps = [Step::cue(0), Step::wait(ms(10 * number))];
        stage.define_state(machine, State::UPDATE, Step::sequence(&steps).repeat(49), Options::new()).unwrap();
        stage.apply_states(machine, &[State::UPDATE], Order::InTurn).unwrap();
    }
    // The second advance finds the first one's events unread.
    stage.advance(Ticks::new(1));
    stage.advance(ms(500 * MACHINES));
    std::iter::from_fn(|| stage.next_event()).collect()
}

fn ends_of_states(events: &[Event]) -> Vec<u32> {
    let is_end = |event: &&Event| match event.kind {
        EventKind::Stage(notice) => matches!(notice.into(), StageEvent::<f32>::StateEnded { .. }),
        _ => false,
    };
    events.iter().filter(is_end).map(|event| event.time.get()).collect()
}

#[test]
fn states_end_on_time_whether_the_queue_grows_or_cues_give_way() {
    let room = |animator| StageCapacity::new(animator).machines(MACHINES as usize).states(MACHINES as usize);
    let (mut words, mut banks) = (vec![0; room(ROOM).words()], []);
    let short = play_states(&mut SliceStage::new(room(ROOM), &mut words, &mut banks).unwrap());
    let all = play_states(&mut VecStage::with_capacity(room(ROOM.events(1))).unwrap());

    let times: Vec<_> = (1..=MACHINES).map(|number| ms(500 * number).get() - 1).collect();
    assert_eq!((ends_of_states(&short), ends_of_states(&all)), (times.clone(), times));
    // A start, 50 cues, 49 loops and two endings each, and then the clock goes idle.
    assert_eq!(all.len() as u32, 102 * MACHINES + 1);
    assert_eq!(short[0].kind, EventKind::Dropped { count: (all.len() + 1 - short.len()) as u32 });
    assert_eq!(short.iter().filter(|event| event.kind == EventKind::Completed).count() as u32, MACHINES);
}
