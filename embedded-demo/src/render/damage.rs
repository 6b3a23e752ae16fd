//! The parts of the screen that are out of date.

use super::Area;

/// Redrawing this many pixels needlessly costs about as much as one more rectangle.
const SLACK: usize = 256;

/// A few rectangles that cover all that was added. They start and end on even columns, so that pixels can be painted
/// two to a word, and displays that pack two into a byte need no reading back.
pub struct Damage {
    screen: Area,
    areas: heapless::Vec<Area, 8>,
}

impl Damage {
    pub const fn new(screen: Area) -> Self {
        Self { screen, areas: heapless::Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    pub fn overlaps(&self, area: &Area) -> bool {
        self.areas.iter().any(|own| own.overlaps(area))
    }

    pub fn add_all(&mut self) {
        self.add(self.screen);
    }

    pub fn add(&mut self, area: Area) {
        let Some(area) = area.intersection(&self.screen) else { return };
        let mut area = Area::new(area.columns().start & !1..(area.columns().end + 1) & !1, area.rows());
        loop {
            let waste = |old: &Area| old.union(&area).pixels().saturating_sub(old.pixels() + area.pixels());
            match self.areas.iter().map(waste).zip(0..).min() {
                Some((waste, index)) if waste <= SLACK || self.areas.is_full() => {
                    area = area.union(&self.areas.swap_remove(index));
                }
                _ => break,
            }
        }
        self.areas.push(area).ok();
    }

    /// Takes as many whole rows of one rectangle as fit in that many pixels, which must be a screen's width or more.
    pub(super) fn take(&mut self, pixels: usize) -> Option<Area> {
        let area = self.areas.pop()?;
        let (columns, rows) = (area.columns(), area.rows());
        let cut = rows.end.min(rows.start + pixels.checked_div(columns.len())? as i32);
        if cut < rows.end {
            self.areas.push(Area::new(columns.clone(), cut..rows.end)).ok();
        }
        Some(Area::new(columns, rows.start..cut))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_cover_all_that_was_added_and_stay_on_the_screen() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (mut damage, mut stale) = (Damage::new(Area::new(0..240, 0..240)), [[false; 240]; 240]);
            for _ in 0..random.usize(1..30) {
                let (x, y) = (random.i32(-40..260), random.i32(-40..260));
                let (columns, rows) = (x..x + random.i32(0..50), y..y + random.i32(0..50));
                damage.add(Area::new(columns.clone(), rows.clone()));
                for (y, row) in (0..).zip(&mut stale) {
                    (0..).zip(row).for_each(|(x, pixel)| *pixel |= columns.contains(&x) && rows.contains(&y));
                }
            }
            while let Some(strip) = damage.take(720) {
                assert!(strip.pixels() <= 720 && strip.columns().start % 2 == 0 && strip.columns().end % 2 == 0);
                strip.rows().for_each(|y| strip.columns().for_each(|x| stale[y as usize][x as usize] = false));
            }
            assert!(!stale.as_flattened().contains(&true));
        }
    }
}
