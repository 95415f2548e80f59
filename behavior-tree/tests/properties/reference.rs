//! A plain recursive interpreter: one mutable object a node, and time in whole milliseconds.

use ca2rve_behavior_tree::Status::{Failure, Running, Skipped, Success};
use ca2rve_behavior_tree::{Hook, Leaves, Status};

use crate::plan::{Agent, Form, Op, Plan};

pub struct Reference {
    op: Op,
    hooks: Vec<Hook>,
    children: Vec<Reference>,
    running: bool,
    /// Forgotten when the node ends or is halted.
    progress: Progress,
    /// Forgotten only by a reset: a memory node's results, a run-once result, a cooldown's end.
    kept: Vec<Status>,
    cool_at: u64,
}

#[derive(Default)]
struct Progress {
    started_at: u64,
    /// Children that ended, with how.
    ended: Vec<(usize, Status)>,
    chosen: Option<usize>,
}

impl Reference {
    pub fn new(plan: &Plan) -> Self {
        Self {
            op: plan.op,
            hooks: plan.hooks.clone(),
            children: plan.children.iter().map(Self::new).collect(),
            running: false,
            progress: Progress::default(),
            kept: Vec::new(),
            cool_at: 0,
        }
    }

    /// Whether each node runs, depth first.
    pub fn running(&self) -> Vec<bool> {
        std::iter::once(self.running).chain(self.children.iter().flat_map(Self::running)).collect()
    }

    pub fn halt(&mut self, agent: &mut Agent) {
        if std::mem::take(&mut self.running) {
            self.halt_all_but(usize::MAX, agent);
            if let Op::Leaf(leaf) = self.op {
                agent.halt(&leaf);
            }
            self.hook(Hook::OnHalted, agent);
        }
    }

    fn halt_all_but(&mut self, spared: usize, agent: &mut Agent) {
        for (index, child) in self.children.iter_mut().enumerate() {
            if index != spared {
                child.halt(agent);
            }
        }
    }

    fn hook(&self, hook: Hook, agent: &mut Agent) -> Option<bool> {
        self.hooks.contains(&hook).then(|| agent.script(&format!("{hook:?}")))
    }

    pub fn tick(&mut self, now: u64, agent: &mut Agent) -> Status {
        let idle = !self.running;
        if idle {
            self.progress = Progress { started_at: now, ..Progress::default() };
        }
        let status = if idle && self.hook(Hook::FailureIf, agent) == Some(true) {
            Failure
        } else if idle && self.hook(Hook::SuccessIf, agent) == Some(true) {
            Success
        } else if idle && self.hook(Hook::SkipIf, agent) == Some(true) {
            Skipped
        } else if self.hook(Hook::While, agent) == Some(false) {
            self.halt(agent);
            Skipped
        } else {
            self.work(now, agent)
        };
        self.running = status == Running;
        if !self.running {
            self.halt_all_but(usize::MAX, agent);
        }
        if status.is_done() {
            self.hook(if status == Success { Hook::OnSuccess } else { Hook::OnFailure }, agent);
            self.hook(Hook::Post, agent);
        }
        status
    }

    fn work(&mut self, now: u64, agent: &mut Agent) -> Status {
        let elapsed = now - self.progress.started_at;
        let count = self.children.len();
        match self.op {
            Op::Leaf(leaf) => {
                if !self.running {
                    agent.start(&leaf);
                }
                agent.tick(&leaf)
            }
            Op::Always(succeeds) => succeeds.into(),
            Op::Sleep(time) | Op::Delay(time) if elapsed < time => Running,
            Op::Sleep(_) => Success,
            Op::Sequence(Form::Reactive) => self.first_other_than(Success, 0..count, now, agent),
            Op::Fallback(Form::Reactive) => self.first_other_than(Failure, 0..count, now, agent),
            Op::Sequence(form) => self.in_turn(Success, form, now, agent),
            Op::Fallback(form) => self.in_turn(Failure, form, now, agent),
            Op::Parallel(..) | Op::ParallelAll(_) => self.parallel(now, agent),
            Op::IfThenElse | Op::WhileDoElse => self.conditional(now, agent),
            Op::Switch => self.only((agent.parameters[0] as usize).min(count - 1), now, agent),
            Op::Utility => {
                let mut order: Vec<_> = (0..count).collect();
                order.sort_by(|&a, &b| agent.parameters[b].total_cmp(&agent.parameters[a]));
                self.first_other_than(Failure, order, now, agent)
            }
            Op::Random => self.random(now, agent),
            Op::Repeat(times) => self.again(Success, times, now, agent),
            Op::Retry(times) => self.again(Failure, times, now, agent),
            Op::Timeout(limit) if limit > 0 && elapsed >= limit => Failure,
            Op::Cooldown(_) if now < self.cool_at => Failure,
            Op::RunOnce(skips) if !self.kept.is_empty() => {
                if skips {
                    Skipped
                } else {
                    self.kept[0]
                }
            }
            Op::Precondition(otherwise) if !self.children[0].running && !agent.script("If") => otherwise,
            op => match (op, self.children[0].tick(now, agent)) {
                (Op::Inverter, Success) => Failure,
                (Op::Inverter, Failure) => Success,
                (Op::Force(succeeds), Success | Failure) => succeeds.into(),
                (Op::KeepRunning, Success | Skipped) => Running,
                (Op::Cooldown(time), status @ (Success | Failure)) => {
                    self.cool_at = now + time;
                    status
                }
                (Op::RunOnce(_), status @ (Success | Failure)) => {
                    self.kept.push(status);
                    status
                }
                (_, status) => status,
            },
        }
    }

    fn only(&mut self, index: usize, now: u64, agent: &mut Agent) -> Status {
        self.halt_all_but(index, agent);
        self.children[index].tick(now, agent)
    }

    fn first_other_than(
        &mut self,
        pass: Status,
        order: impl IntoIterator<Item = usize>,
        now: u64,
        agent: &mut Agent,
    ) -> Status {
        let mut all_skipped = true;
        for index in order {
            let status = self.children[index].tick(now, agent);
            all_skipped &= status == Skipped;
            if status != pass && status != Skipped {
                self.halt_all_but(index, agent);
                return status;
            }
        }
        if all_skipped { Skipped } else { pass }
    }

    fn in_turn(&mut self, pass: Status, form: Form, now: u64, agent: &mut Agent) -> Status {
        if !self.running {
            match form {
                Form::Memory => self.kept.fill(pass),
                _ => self.kept.clear(),
            }
        }
        let count = self.children.len();
        while let Some(child) = self.children.get_mut(self.kept.len()) {
            let was_idle = !child.running;
            let status = child.tick(now, agent);
            if status != pass && status != Skipped {
                return status;
            }
            self.kept.push(status);
            if form != Form::Plain && status == pass && was_idle && self.kept.len() < count {
                return Running;
            }
        }
        if std::mem::take(&mut self.kept).contains(&pass) { pass } else { Skipped }
    }

    fn parallel(&mut self, now: u64, agent: &mut Agent) -> Status {
        let count = self.children.len();
        let threshold = |n: i32| usize::try_from(n).unwrap_or(count);
        let ended = &mut self.progress.ended;
        ended.retain(|(_, status)| status.is_done());
        let tally =
            |ended: &[(usize, Status)], wanted| ended.iter().filter(|(_, status)| *status == wanted).count();
        for (index, child) in self.children.iter_mut().enumerate() {
            if ended.iter().all(|(other, _)| *other != index) {
                ended.push((index, child.tick(now, agent)));
            }
            if let Op::Parallel(successes, failures) = self.op {
                let excused = if successes < 0 { tally(ended, Skipped) } else { 0 };
                if tally(ended, Success) + excused >= threshold(successes) {
                    return Success;
                }
                let failed = tally(ended, Failure);
                if failed >= threshold(failures) || count - failed < threshold(successes) {
                    return Failure;
                }
            }
        }
        match self.op {
            _ if tally(ended, Skipped) == count => Skipped,
            Op::ParallelAll(failures) if tally(ended, Running) == 0 => {
                (tally(ended, Failure) < threshold(failures)).into()
            }
            _ => Running,
        }
    }

    fn conditional(&mut self, now: u64, agent: &mut Agent) -> Status {
        let branch = match self.progress.chosen {
            Some(branch) if self.op == Op::IfThenElse => branch,
            _ => match self.children[0].tick(now, agent) {
                Success => 1,
                Failure if self.children.len() == 3 => 2,
                status => return status,
            },
        };
        self.progress.chosen = Some(branch);
        self.only(branch, now, agent)
    }

    fn random(&mut self, now: u64, agent: &mut Agent) -> Status {
        loop {
            // Weights are whole numbers here, so each child can hold that many lottery tickets.
            let untried = (0..self.children.len())
                .filter(|index| self.progress.ended.iter().all(|(other, _)| other != index));
            let tickets: Vec<_> =
                untried.flat_map(|index| vec![index; agent.parameters[index] as usize]).collect();
            let index = match self.progress.chosen.take() {
                Some(index) => index,
                None if tickets.is_empty() => return Failure,
                None => tickets[(agent.uniform() * tickets.len() as f64) as usize],
            };
            match self.children[index].tick(now, agent) {
                status @ (Success | Running) => {
                    self.progress.chosen = Some(index);
                    return status;
                }
                status => self.progress.ended.push((index, status)),
            }
        }
    }

    fn again(&mut self, pass: Status, times: i32, now: u64, agent: &mut Agent) -> Status {
        let mut fresh_cycle_ended = false;
        while self.progress.ended.len() as i32 != times {
            if fresh_cycle_ended {
                return Running;
            }
            fresh_cycle_ended = !self.children[0].running;
            match self.children[0].tick(now, agent) {
                status if status == pass => self.progress.ended.push((0, status)),
                status => return status,
            }
        }
        pass
    }
}
