//! Moving time on, with a stop at each instant when one of the stage's rules must act.
//!
//! Rules act only at those instants, and never merely because an advance has ended. That is why the size of the
//! steps changes nothing.
//!
//! Most stops concern a few machines, sprites or gauges, which a queue of deadlines gives. At a step, at a scene's
//! deadline and at the end, the stage *scans* instead: it sweeps, updates every record, and fills the queue afresh.

use super::hooks::ORDER;
use super::tables::QUEUED;
use super::{At, Hooks, Signal, Stage};
use crate::math::{Scalar, Ticks};
use crate::play::{Advance, Animate, Host, Memory, Until, Wake};
use crate::store::{Deadline, Deadlines, records_mut, words_for};

/// What is known of the rest of an advance.
struct Plan {
    next_scan: u32,
    /// The length of the queue.
    queued: u32,
    /// That of the deadlines which are being met.
    round: u32,
}

/// Whose a deadline is. Of those at one instant, the least is met first, as a scan would meet it.
#[derive(Clone, Copy)]
struct Subject {
    /// A record that is due again at the same instant waits until all the others have had their turn.
    round: u32,
    /// Its part's place in [`ORDER`].
    rank: usize,
    at: At<()>,
}

impl Subject {
    const LAST_ROUND: u32 = 0xff;

    fn pack(self) -> u32 {
        self.round << 24 | (self.rank as u32) << 21 | self.at.0
    }

    fn unpack(word: u32) -> Self {
        Self { round: word >> 24, rank: (word >> 21 & 7) as usize, at: At::new(word & ((1 << 21) - 1)) }
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Stage<S, M, H> {
    /// [Advances](crate::play::Animator::advance) the animator, and applies the stage's rules on the way.
    ///
    /// Two advances give the values and events of one as long as both, unless a clock caps them or the queue fills.
    pub fn advance(&mut self, time: Ticks) {
        if M::GROWS && self.tables.words() == 0 {
            return self.anim.advance(time);
        }
        let (end, mut plan) = (time.get(), Plan { next_scan: 0, queued: 0, round: 0 });
        self.anim.begin_advance(&mut self.advance);
        // What has begun at an instant may also end at it, so time need not pass until all is quiet.
        let (mut is_quiet, mut overdue) = (false, 0u32);
        while !is_quiet || self.advance.elapsed < end {
            let now = self.advance.elapsed;
            if self.advance.is_swept {
                plan = Plan { next_scan: end, queued: 0, round: 0 };
                if now < end {
                    self.plan_all(&mut plan);
                }
            }
            let first = self.queue(&mut plan).first();
            let wait = first.map_or(end, |first| first.time).min(plan.next_scan).saturating_sub(now);
            plan.round = first.map_or(0, |first| Subject::unpack(first.subject).round);
            // A forged snapshot can leave a deadline due for ever, so each wait for one that stays overdue is longer.
            overdue = if is_quiet && wait == 0 { overdue << 1 | 1 } else { 0 };
            let scan_at = if overdue > 0 || plan.round == Subject::LAST_ROUND { now } else { plan.next_scan };
            is_quiet = !self.stop_after(wait.max(overdue >> 2).min(end - now), scan_at, &mut plan);
        }
        self.anim.end_advance(&mut self.advance);
    }

    /// When to advance next. It takes time in proportion to the playbacks and the stage's parts.
    pub fn next_wake(&self) -> Wake {
        let mut earliest = self.anim.next_wake();
        for (hooks, part) in self.hooks.iter().zip(ORDER) {
            let (Some(hooks), mut cursor) = (hooks, self.scan_after(part, At::NONE)) else { continue };
            while let Some(at) = cursor.next(self) {
                (hooks().deadlines)(self, at, &mut |until| earliest = earliest.min(self.anim.wake_for(until)));
            }
        }
        earliest
    }

    /// Lets up to `time` pass, and does all that is due then. Returns whether a playback was started or told anything.
    fn stop_after(&mut self, time: u32, scan_at: u32, plan: &mut Plan) -> bool {
        let mut is_on_step = false;
        self.anim.during(&mut self.advance, &mut |engine, to| is_on_step = engine.pass_stepwise(to, time, scan_at));
        let mut has_acted = is_on_step && self.signal(Signal::BeginStep);
        if is_on_step {
            self.anim.during(&mut self.advance, &mut |engine, _| engine.take_pending_steps());
            self.signal(Signal::EndStep);
        }
        self.anim.during(&mut self.advance, &mut |engine, advance| _ = engine.serve_stepwise(advance));
        for (rank, part) in ORDER.into_iter().enumerate() {
            let hooks = self.hooks.get(rank).copied().flatten().map(|hooks| hooks());
            let Some(Hooks { update: Some(update), signal, .. }) = hooks else { continue };
            if is_on_step {
                signal(self, Signal::UpdateAfterStep);
            }
            let mut latest = At::NONE;
            while let Some(at) = self.pop_due(rank, plan) {
                has_acted |= update(self, at);
                self.plan(Subject { round: plan.round + 1, rank, at }, plan);
                latest = at;
            }
            // An update may have called for a scan, which then goes on from that record.
            let mut cursor = self.scan_after(part, latest);
            while let Some(at) = self.advance.is_swept.then(|| cursor.next(self)).flatten() {
                has_acted |= update(self, at);
            }
        }
        has_acted
    }

    fn plan_all(&mut self, plan: &mut Plan) {
        for (rank, part) in ORDER.into_iter().enumerate() {
            let mut cursor = self.scan_after(part, At::NONE);
            while let Some(at) = cursor.next(self) {
                self.plan(Subject { round: 0, rank, at }, plan);
            }
        }
    }

    /// Queues a record for its earliest deadline, unless a scan comes by then.
    fn plan(&mut self, subject: Subject, plan: &mut Plan) {
        let Some(Some(hooks)) = self.hooks.get(subject.rank) else { return };
        let (now, mut time) = (self.advance.elapsed, u32::MAX);
        (hooks().deadlines)(self, subject.at, &mut |until| {
            let is_queued = subject.rank < QUEUED && !matches!(until, Until::Step(_));
            let earliest = if is_queued { &mut time } else { &mut plan.next_scan };
            *earliest =
                self.anim.time_until(until, now).map_or(u32::MAX, |left| now.saturating_add(left)).min(*earliest);
        });
        if time < plan.next_scan {
            let round = if time == now { subject.round } else { 0 };
            self.queue(plan).push(Deadline { time, subject: Subject { round, ..subject }.pack() });
        }
    }

    /// The next record of a part that is due in this round, unless all are being scanned.
    fn pop_due(&mut self, rank: usize, plan: &mut Plan) -> Option<At<()>> {
        let (Advance { elapsed, is_swept, .. }, round) = (self.advance, plan.round);
        let mut queue = self.queue(plan);
        let first =
            Some(Subject::unpack(queue.first()?.subject)).filter(|first| (first.round, first.rank) == (round, rank));
        first.filter(|_| !is_swept && queue.pop_until(elapsed).is_some()).map(|first| first.at)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn queue<'a>(&'a mut self, plan: &'a mut Plan) -> Deadlines<'a> {
        let (count, words) = (self.tables.queue_length(), self.anim.words_mut());
        let start = words.len().wrapping_sub(words_for::<Deadline>(count));
        Deadlines::new(&mut plan.queued, records_mut(words, start, count).unwrap_or_default())
    }
}

impl<S: Scalar, M: Memory<S>, H: Host<S>> Animate for Stage<S, M, H> {
    fn advance(&mut self, time: Ticks) {
        self.advance(time);
    }

    fn advance_between_frames(&mut self, time: Ticks) {
        if M::GROWS && self.tables.words() == 0 {
            return self.anim.advance_between_frames(time);
        }
        self.advance.is_between_frames = true;
        self.advance(time);
    }

    fn next_wake(&self) -> Wake {
        self.next_wake()
    }
}
