//! A slow generator written straight from the rules. It shares no code with the fast one, and
//! knows the variants by their names alone.

use std::collections::{BTreeMap, BTreeSet};

/// A row and a column. The mover's men go toward row 0.
pub type Place = (i8, i8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub is_movers: bool,
    pub is_king: bool,
}

pub type Pieces = BTreeMap<Place, Piece>;

/// The pieces after a move, and those of them that the opponent may huff.
pub type Aftermath = (Pieces, BTreeSet<Place>);

/// The huffed piece, the ends, and the pieces jumped.
pub type Identity = (Option<Place>, Place, Place, BTreeSet<Place>);

const DIAGONALS: [Place; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const ORTHOGONALS: [Place; 4] = [(-2, 0), (2, 0), (0, -2), (0, 2)];
const ROOK_STEPS: [Place; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone)]
struct Path {
    from: Place,
    to: Place,
    taken: Vec<Place>,
    is_king: bool,
    is_complete: bool,
    last_direction: Place,
}

pub struct Reference<'a> {
    pub game: &'a str,
    pub size: i8,
    pub pieces: Pieces,
}

impl Reference<'_> {
    pub fn moves(&self, huffable: &BTreeSet<Place>) -> BTreeMap<Identity, Aftermath> {
        let mut moves = self.moves_after_huff(None);
        for &huffed in huffable {
            let mut rest = Reference { pieces: self.pieces.clone(), ..*self };
            rest.pieces.remove(&huffed);
            if rest.pieces.values().all(|piece| piece.is_movers) {
                moves.insert((Some(huffed), huffed, huffed, [].into()), (rest.pieces, [].into()));
            } else {
                moves.extend(rest.moves_after_huff(Some(huffed)));
            }
        }
        moves
    }

    fn is(&self, games: &str) -> bool {
        games.split(' ').any(|game| game == self.game)
    }

    fn moves_after_huff(&self, huffed: Option<Place>) -> BTreeMap<Identity, Aftermath> {
        if self.is("breakthrough") && self.pieces.values().any(|piece| piece.is_king) {
            return BTreeMap::new();
        }
        let (mut captures, mut steps) = (Vec::new(), Vec::new());
        for (&from, piece) in self.pieces.iter().filter(|(_, piece)| piece.is_movers) {
            let path = Path {
                from,
                to: from,
                taken: vec![],
                is_king: piece.is_king,
                is_complete: true,
                last_direction: (0, 0),
            };
            captures.extend(self.continuations(&path));
            steps.extend(self.steps(&path));
        }
        let capturers: BTreeSet<_> = captures.iter().map(|path| path.from).collect();
        let mut paths = if self.is("polish") {
            [captures, steps].concat()
        } else if captures.is_empty() {
            steps
        } else {
            captures.retain(|path| path.is_complete);
            let best = captures.iter().map(|path| self.rank(path)).max();
            captures.into_iter().filter(|path| Some(self.rank(path)) == best).collect()
        };
        // Of two paths with one effect, the later counts.
        paths.sort_by_key(|path| path.is_complete);
        let identity =
            |path: &Path| (huffed, path.from, path.to, path.taken.iter().copied().collect());
        paths.iter().map(|path| (identity(path), self.aftermath(path, &capturers))).collect()
    }

    fn aftermath(&self, path: &Path, capturers: &BTreeSet<Place>) -> Aftermath {
        let mut pieces = self.pieces.clone();
        pieces.retain(|place, _| *place != path.from && !path.taken.contains(place));
        pieces.insert(path.to, Piece { is_movers: true, is_king: path.is_king || path.to.0 == 0 });
        let offenders = if path.taken.is_empty() {
            capturers.iter().map(|&at| if at == path.from { path.to } else { at }).collect()
        } else if path.is_complete {
            [].into()
        } else {
            [path.to].into()
        };
        (pieces, offenders)
    }

    /// Captures compare by these numbers, in order.
    fn rank(&self, path: &Path) -> Vec<usize> {
        let met: Vec<_> =
            path.taken.iter().map(|at| usize::from(self.pieces[at].is_king)).collect();
        let (pieces, kings) = (met.len(), met.iter().sum());
        let by_king = usize::from(self.pieces[&path.from].is_king);
        match self.game {
            "russian" | "giveaway" | "pool" | "english" | "french" => vec![],
            "czech" => vec![by_king],
            "spanish" => vec![pieces, kings],
            "italian" => [vec![pieces, by_king, kings], met].concat(),
            // n kings are worth more than 2n - 1 men, and less than 2n.
            "frisian" | "frysk" => vec![1000 * (pieces - kings) + 1999 * kings, by_king],
            _ => vec![pieces],
        }
    }

    /// The empty places in a line beyond `start`, as far as the path's piece could go.
    fn run(&self, path: &Path, start: Place, (down, right): Place) -> Vec<Place> {
        let reach = if self.flies(path) { self.size } else { 1 };
        let is_lifted = |at: &Place| self.is("turkish") && path.taken.contains(at);
        (1..=reach)
            .map(|steps| (start.0 + steps * down, start.1 + steps * right))
            .take_while(|at| (0..self.size).contains(&at.0) && (0..self.size).contains(&at.1))
            .take_while(|at| *at == path.from || is_lifted(at) || !self.pieces.contains_key(at))
            .collect()
    }

    fn flies(&self, path: &Path) -> bool {
        path.is_king && !self.is("english italian")
    }

    fn steps(&self, path: &Path) -> Vec<Path> {
        let directions = if self.is("turkish") { ROOK_STEPS } else { DIAGONALS };
        (directions.into_iter().filter(|direction| path.is_king || direction.0 <= 0))
            .flat_map(|direction| self.run(path, path.from, direction))
            .map(|to| Path { to, ..path.clone() })
            .collect()
    }

    /// Every longer path that starts with this one, whether or not it could go on.
    fn continuations(&self, path: &Path) -> Vec<Path> {
        let mut directions = DIAGONALS.to_vec();
        if self.is("frisian frysk") {
            directions.extend(ORTHOGONALS);
        }
        if self.is("turkish") {
            let back = (-path.last_direction.0, -path.last_direction.1);
            directions = ROOK_STEPS.to_vec();
            directions.retain(|&direction| direction != back && (path.is_king || direction.0 <= 0));
        }
        if !path.is_king && self.is("english french italian spanish czech") {
            directions.retain(|direction| direction.0 < 0);
        }
        directions.into_iter().flat_map(|direction| self.jumps(path, direction)).collect()
    }

    fn jumps(&self, path: &Path, direction: Place) -> Vec<Path> {
        let approach = if self.flies(path) { self.run(path, path.to, direction) } else { vec![] };
        let before = approach.last().unwrap_or(&path.to);
        let over = (before.0 + direction.0, before.1 + direction.1);
        let Some(victim) = self.pieces.get(&over).filter(|piece| !piece.is_movers) else {
            return vec![];
        };
        if path.taken.contains(&over) || self.is("italian") && victim.is_king && !path.is_king {
            return vec![];
        }
        let land = |to: Place| Path {
            to,
            taken: [&path.taken[..], &[over]].concat(),
            is_king: path.is_king || self.is("russian giveaway") && to.0 == 0,
            last_direction: direction,
            ..*path
        };
        let mut stops: Vec<_> = self.run(path, over, direction).into_iter().map(land).collect();
        let mut longer: Vec<_> = stops.iter().flat_map(|stop| self.continuations(stop)).collect();
        if self.is("killer") && victim.is_king {
            stops.truncate(1);
        }
        let is_complete = longer.is_empty();
        longer.extend(stops.into_iter().map(|stop| Path { is_complete, ..stop }));
        longer
    }
}
