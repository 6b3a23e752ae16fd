//! Which scene is on, and the way from the stage to the renderer.
//!
//! The scenes on the stack are empty. The one that is shown is filled from its prefab behind the fader, so there need
//! be memory for only one at a time.

use tweenlet::clip::{Bank, Prefab};
use tweenlet::math::{Q16, Ticks};
use tweenlet::play::{Animate, EventKind, Wake};
use tweenlet::stage::{Exit, Fader, Node, Scene, SceneState};

use crate::render::{Damage, Frame};
use crate::scenes::{Chooser, Graph, Page, Request, Script, Signal};
use crate::stage::Stage;
use crate::{Button, Error, Layout, Memory, art};

pub struct App<'m> {
    stage: Stage<'m>,
    bank: Bank<'static, Q16>,
    fonts: art::Fonts,
    graph: &'m mut Graph,
    menu: Scene,
    /// The page that was opened last.
    page: Page,
    /// The scene that is filled, and what with.
    filled: Option<(Scene, Node, Script)>,
    /// It may have gone since.
    pause: Option<(Scene, Chooser)>,
    was_covered: bool,
}

/// The pause modal's second item.
const QUIT: usize = 1;

impl<'m> App<'m> {
    pub fn new(layout: &Layout, memory: &'m mut Memory) -> Result<Self, Error> {
        let (mut stage, graph) = memory.lend()?;
        let bank = Bank::baked(layout.bank, Layout::CONTENTS).map_err(Error::Bank)?;
        stage.add_baked_bank(bank, Layout::CONTENTS)?;
        let menu = stage.add_scene()?;
        stage.show_scene(menu, Fader::None)?;
        stage.set_default_fader(Fader::Prefab(prefab(bank, "fader")?));
        let (fonts, page) = (layout.fonts, Page::Easing);
        Ok(Self { stage, bank, fonts, graph, menu, page, filled: None, pause: None, was_covered: false })
    }

    /// Acts on what the latest advance has brought.
    pub fn react(&mut self) -> Result<(), Error> {
        self.fill_shown_scene()?;
        let Some((.., script)) = &mut self.filled else { return Ok(()) };
        while let Some(event) = self.stage.next_event() {
            if let EventKind::Action(id) = event.kind
                && let Some(signal) = self.stage.action(id).and_then(|action| Signal::named(action.name()))
            {
                script.hear(&mut self.stage, signal)?;
            }
        }
        script.follow(&mut self.stage)
    }

    pub fn press(&mut self, button: Button) -> Result<(), Error> {
        let stage = &mut self.stage;
        if stage.covering_fader().is_some() {
            return Ok(());
        }
        if let Some((modal, chooser)) = &mut self.pause {
            match (stage.scene_state(*modal), button) {
                (Ok(SceneState::Modal), Button::Next) => return chooser.choose_next(stage),
                (Ok(SceneState::Modal), Button::Select) if chooser.index() == QUIT => return self.obey(Request::Close),
                (Ok(SceneState::Modal), _) => return Ok(stage.hide_modal(None, Exit::Fade)?),
                // There is no room for another until it has faded.
                (Ok(_), Button::Back) => return Ok(()),
                _ => {}
            }
        }
        let Some((.., script)) = &mut self.filled else { return Ok(()) };
        script.press(stage, self.graph, button)?.map_or(Ok(()), |request| self.obey(request))
    }

    /// Goes to the menu's first row from wherever it is.
    pub fn go_home(&mut self) -> Result<(), Error> {
        self.page = Page::Easing;
        if self.stage.shown_scene() == Some(self.menu) { self.press(Button::Back) } else { self.obey(Request::Close) }
    }

    fn obey(&mut self, request: Request) -> Result<(), Error> {
        let stage = &mut self.stage;
        match request {
            Request::Open(page) => {
                self.page = page;
                let scene = stage.add_scene()?;
                stage.show_scene(scene, Fader::Default)?;
            }
            Request::Close => stage.close_scene(Fader::Default)?,
            Request::Pause => {
                let modal = stage.add_scene_from(&prefab(self.bank, announced("pause"))?)?;
                stage.show_modal(modal)?;
                let root = stage.scene_root(modal)?;
                self.pause = Some((modal, Chooser::new(stage, root, 0)?));
            }
        }
        Ok(())
    }

    fn fill_shown_scene(&mut self) -> Result<(), Error> {
        let (stage, filled) = (&mut self.stage, self.filled.as_ref().map(|&(scene, root, _)| (scene, root)));
        let Some(scene) = stage.shown_scene().filter(|&shown| filled.is_none_or(|(old, _)| old != shown)) else {
            return Ok(());
        };
        // The others have gone with their scenes.
        if let Some((_, root)) = filled.filter(|&(old, _)| old == self.menu) {
            stage.remove_node(root)?;
        }
        self.filled = None;
        let name = if scene == self.menu { "menu" } else { self.page.name() };
        let root = stage.instantiate(scene, &prefab(self.bank, announced(name))?)?;
        let script = if scene == self.menu {
            Script::menu(stage, root, self.page)?
        } else {
            Script::page(stage, self.bank, self.graph, root, self.page)?
        };
        self.filled = Some((scene, root, script));
        Ok(())
    }

    /// Works out where everything is, and notes the old and new places of all that looks different.
    pub fn settle(&mut self, damage: &mut Damage) {
        self.stage.layout();
        // Nothing shows behind a fader that has covered the screen, and all of that is drawn when it moves again.
        let is_covered = self.stage.is_covered();
        let is_hidden = core::mem::replace(&mut self.was_covered, is_covered) && is_covered;
        for change in self.stage.take_changes().filter(|_| !is_hidden) {
            [change.before, change.after].iter().flatten().for_each(|bounds| damage.add(art::area(bounds)));
        }
    }

    pub fn picture<'a>(&'a self, damage: &'a mut Damage) -> Frame<'a> {
        let live = self.filled.as_ref().map(|(.., script)| script.live(self.graph)).unwrap_or_default();
        let mut frame = Frame::new(damage, art::BACKGROUND);
        for view in self.stage.views() {
            art::draw(&view, self.bank, self.fonts, &live, &mut frame);
        }
        frame
    }
}

impl Animate for App<'_> {
    fn advance(&mut self, time: Ticks) {
        self.stage.advance(time);
    }

    fn advance_between_frames(&mut self, time: Ticks) {
        self.stage.advance_between_frames(time);
    }

    fn next_wake(&self) -> Wake {
        self.stage.next_wake()
    }
}

fn prefab<'a>(bank: Bank<'a, Q16>, name: &str) -> Result<Prefab<'a, Q16>, Error> {
    bank.prefab(name).ok_or(Error::Missing)
}

fn announced(name: &str) -> &str {
    #[cfg(feature = "defmt")]
    defmt::info!("showing {=str}", name);
    name
}
