//! Random workflows, and what happens to them from outside.

use fastrand::Rng;

use crate::support::*;

/// Each node has an id of its own, below 60.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Node {
    /// It has so many passing errors, and then fails for good until the job has been retried so often.
    Step {
        id: u32,
        errors: u32,
        fails: u32,
    },
    Sleep(u32, Duration),
    Signal(u32, String, Option<Duration>),
    Call(u32, Part),
    /// With whether it fails fast.
    Join(u32, Vec<Part>, bool),
    Undo(u32),
    Each(Vec<Node>),
    All(Vec<Node>),
    Select(u32, Box<[Node; 2]>),
    FirstOf(u32, Vec<Node>),
    Timeout(u32, Duration, Box<Node>),
    /// The second runs if the first gives an error.
    Catch(Box<[Node; 2]>),
}

impl Job for Node {
    const KIND: &'static str = "program";
    type Output = ();

    fn retry_policy(&self) -> RetryPolicy {
        attempts(4)
    }
}

/// A child or an undo.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Part {
    pub id: u32,
    pub is_undo: bool,
    pub delay: Duration,
    /// As for a step.
    pub fails: u32,
}

impl Job for Part {
    const KIND: &'static str = "part";
    type Output = u32;
}

#[derive(Clone, Debug)]
pub enum Event {
    /// Workers are up until nothing more can run. At all other times there are none.
    Work,
    Skip(Duration),
    Signal(String, u32),
    Wake,
    Cancel,
    Retry,
}

#[derive(Debug)]
pub struct Script {
    pub program: Node,
    pub events: Vec<Event>,
}

struct Maker {
    rng: Rng,
    ids: u32,
    signals: Vec<String>,
    has_undos: bool,
}

impl Script {
    pub fn of_seed(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut maker = Maker {
            has_undos: rng.u8(..3) == 0,
            rng,
            ids: 0,
            signals: vec!["unknown".into()],
        };
        let program = Node::Each(Vec::from_iter((0..3).map(|_| maker.node(3, "s"))));
        let mut events = vec![Event::Work];
        for n in 0..20 {
            events.push(maker.event(n));
        }
        events.extend([Event::Skip(DAY), Event::Work]);
        Self { program, events }
    }
}

impl Maker {
    fn id(&mut self) -> u32 {
        self.ids += 1;
        self.ids
    }

    /// The clock moves by whole hours, so no two times are ever the same.
    fn time(&mut self) -> Duration {
        HOUR * self.rng.u32(..3) + MINUTE * self.id()
    }

    fn part(&mut self) -> Part {
        Part {
            id: self.id(),
            is_undo: false,
            delay: self.time() * self.rng.u32(..2),
            fails: self.rng.u32(..5).saturating_sub(2),
        }
    }

    /// Branches that run together wait for signals of their own.
    fn branches(&mut self, count: usize, depth: u32, signal: &str) -> Vec<Node> {
        Vec::from_iter((0..count).map(|n| self.node(depth - 1, &format!("{signal}{n}"))))
    }

    fn node(&mut self, depth: u32, signal: &str) -> Node {
        let is_leaf = depth == 0 || self.ids > 28;
        match self.rng.u8(if is_leaf { 0..10 } else { 7..22 }) {
            0..=3 => Node::Step {
                id: self.id(),
                errors: self.rng.u32(..6).saturating_sub(3),
                fails: self.rng.u32(..7).saturating_sub(4),
            },
            4 => Node::Sleep(self.id(), self.time()),
            5 => Node::Call(self.id(), self.part()),
            6 if self.has_undos => Node::Undo(self.id()),
            6 | 7 => Node::Join(self.id(), vec![self.part(), self.part()], self.rng.bool()),
            8 | 9 => {
                self.signals.push(signal.into());
                let timeout = Some(self.time()).filter(|_| self.rng.u8(..4) > 0);
                Node::Signal(self.id(), signal.into(), timeout)
            }
            10..=12 => Node::Each(Vec::from_iter((0..2).map(|_| self.node(depth - 1, signal)))),
            13 | 14 => Node::All(self.branches(2, depth, signal)),
            15 | 16 => {
                let [a, b] = [0, 1].map(|n| self.node(depth - 1, &format!("{signal}{n}")));
                Node::Select(self.id(), Box::new([a, b]))
            }
            17 => Node::FirstOf(self.id(), self.branches(3, depth, signal)),
            18 => Node::Timeout(
                self.id(),
                self.time(),
                Box::new(self.node(depth - 1, signal)),
            ),
            _ => Node::Catch(Box::new([0, 1].map(|_| self.node(depth - 1, signal)))),
        }
    }

    fn event(&mut self, n: u32) -> Event {
        match self.rng.u8(..20) {
            0..=6 => Event::Work,
            7..=11 => Event::Skip(HOUR * self.rng.u32(1..3)),
            12..=15 => Event::Signal(
                self.signals[self.rng.usize(..self.signals.len())].clone(),
                n,
            ),
            16 if self.rng.bool() => Event::Cancel,
            16 => Event::Wake,
            _ => Event::Retry,
        }
    }
}
