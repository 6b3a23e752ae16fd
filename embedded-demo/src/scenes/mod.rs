//! What each scene does. How it looks is in the prefab of its name.

mod chooser;
mod easing;
mod menu;
mod physics;
mod sprites;

pub use chooser::Chooser;
use easing::Easing;
pub use easing::Graph;
use menu::Menu;
use physics::Physics;
use sprites::Sprites;
use tweenlet::clip::Bank;
use tweenlet::math::Q16;
use tweenlet::stage::Node;

use crate::art::Live;
use crate::stage::Stage;
use crate::{Button, Error};

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Easing,
    Physics,
    Sprites,
}

impl Page {
    /// In the menu's order.
    pub const ALL: [Self; 3] = [Self::Easing, Self::Physics, Self::Sprites];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easing => "easing",
            Self::Physics => "physics",
            Self::Sprites => "sprites",
        }
    }
}

/// What a scene wants done about a button.
pub enum Request {
    Open(Page),
    Close,
    Pause,
}

/// An action of a clip's key that a scene answers.
pub enum Signal {
    Landed,
    Struck,
}

impl Signal {
    pub fn named(action: &str) -> Option<Self> {
        match action {
            "landed" => Some(Self::Landed),
            "struck" => Some(Self::Struck),
            _ => None,
        }
    }
}

pub enum Script {
    Menu(Menu),
    Easing(Easing),
    Physics(Physics),
    Sprites(Sprites),
}

impl Script {
    /// Starts the menu with its cursor on a page.
    pub fn menu(stage: &mut Stage, root: Node, page: Page) -> Result<Self, Error> {
        Menu::new(stage, root, page).map(Self::Menu)
    }

    pub fn page(stage: &mut Stage, bank: Bank<Q16>, graph: &mut Graph, root: Node, page: Page) -> Result<Self, Error> {
        match page {
            Page::Easing => Easing::new(stage, graph, root).map(Self::Easing),
            Page::Physics => Physics::new(stage, root).map(Self::Physics),
            Page::Sprites => Sprites::new(stage, bank, root).map(Self::Sprites),
        }
    }

    pub fn press(&mut self, stage: &mut Stage, graph: &mut Graph, button: Button) -> Result<Option<Request>, Error> {
        match (self, button) {
            (Self::Menu(menu), _) => menu.press(stage, button),
            (Self::Sprites(_), Button::Back) => Ok(Some(Request::Pause)),
            (_, Button::Back) => Ok(Some(Request::Close)),
            (Self::Easing(easing), _) => easing.press(stage, graph, button).map(|()| None),
            (Self::Physics(physics), _) => physics.press(stage, button).map(|()| None),
            (Self::Sprites(sprites), _) => sprites.press(stage, button).map(|()| None),
        }
    }

    pub fn hear(&mut self, stage: &mut Stage, signal: Signal) -> Result<(), Error> {
        match (self, signal) {
            (Self::Physics(physics), Signal::Landed) => physics.land(stage),
            (Self::Sprites(sprites), Signal::Struck) => sprites.take_hit(stage),
            _ => Ok(()),
        }
    }

    /// Keeps up with an advance.
    pub fn follow(&self, stage: &mut Stage) -> Result<(), Error> {
        match self {
            Self::Physics(physics) => physics.wrap_ground(stage),
            Self::Sprites(sprites) => sprites.show_health(stage),
            _ => Ok(()),
        }
    }

    pub fn live<'a>(&self, graph: &'a Graph) -> Live<'a> {
        match self {
            Self::Easing(easing) => easing.live(graph),
            _ => Live::default(),
        }
    }
}
