//! The one bank writer.

use core::marker::PhantomData;

use super::bank::{CLIP, Header, STRINGS, check_strings};
use super::bytes::Sink;
use super::clips::{Settings, TRACK};
use super::image::{IMAGES, Images};
use super::marks::Texts;
use super::prefab::PREFAB;
use super::rows::{Rows, Storable, write_track};
use super::track::check_track;
use super::{
    Bank, CRC, Clip, ClipDraft, ClipKind, Image, PhysicsKey, Prefab, PrefabNode, SceneSettings, Shapes, SpriteDraft,
    TimedKey, ValueKind, WriteError,
};
use crate::math::{Scalar, Ticks};

/// Writes a bank into a caller's buffer: any strings and images, then rigs, prefabs and clips, each followed by its tracks.
///
/// Every call is checked by the code that [`Bank::parse`] uses. A refused one leaves the bank as it was.
///
/// ```
/// use tweenlet::clip::{BankWriter, ClipDraft, TimedKey, ValueKind};
/// use tweenlet::math::Ticks;
///
/// let mut buffer = [0; 128];
/// let mut writer = BankWriter::<f32>::new(&mut buffer)?;
/// writer.begin_clip(ClipDraft::timed("slide"))?;
/// let keys = [TimedKey::new(Ticks::ZERO, &[0.0]), TimedKey::new(Ticks::from_millis(200), &[80.0])];
/// writer.add_timed_track("x", ValueKind::Number, keys)?;
/// let bank = writer.finish();
///
/// let track = bank.clip("slide").unwrap().track("x").unwrap().timed().unwrap();
/// assert_eq!(track.value(Ticks::from_millis(50)), 20.0);
/// # Ok::<(), tweenlet::clip::WriteError>(())
/// ```
pub struct BankWriter<'a, S> {
    sink: Sink<'a>,
    strings: usize,
    /// Where the strings end, which is where images belong.
    strings_end: usize,
    /// Where the body of the latest clip starts, and its settings.
    pub(super) clip: Option<(usize, Settings)>,
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> BankWriter<'a, S> {
    /// Starts an empty bank.
    ///
    /// # Errors
    /// If `buffer` cannot hold even that.
    pub fn new(buffer: &'a mut [u8]) -> Result<Self, WriteError> {
        let sink = Sink::new(buffer, size_of::<Header>());
        sink.written(0)?;
        Ok(Self { sink, strings: 0, strings_end: 0, clip: None, scalar: PhantomData })
    }

    /// Sets the texts that string tracks index.
    ///
    /// # Errors
    /// If this is not the first call, there are more than 32,768 of them, or the buffer is full.
    pub fn set_strings<'t>(
        &mut self,
        strings: impl IntoIterator<Item = &'t str, IntoIter: Clone>,
    ) -> Result<(), WriteError> {
        if self.sink.length != size_of::<Header>() {
            return Err(WriteError::OutOfOrder);
        }
        self.strings = self.attempt(|sink| {
            let body = sink.open_chunk(STRINGS);
            Texts::write(sink, strings.into_iter())?;
            sink.close_chunk(body);
            Ok(check_strings(sink.written(body)?)?)
        })?;
        self.strings_end = self.sink.length;
        Ok(())
    }

    /// Says where the pictures that strings name lie, in the order of those strings.
    ///
    /// # Errors
    /// If this does not follow [`set_strings`](Self::set_strings), the images are out of order or name no string, or
    /// the buffer is full.
    pub fn set_images(&mut self, images: impl IntoIterator<Item = Image>) -> Result<(), WriteError> {
        if self.sink.length != self.strings_end {
            return Err(WriteError::OutOfOrder);
        }
        let strings = self.strings;
        self.attempt(|sink| {
            let body = sink.open_chunk(IMAGES);
            images.into_iter().try_for_each(|image| image.write(sink))?;
            sink.close_chunk(body);
            Ok(Images(sink.written(body)?).check(strings)?)
        })
    }

    /// Adds a prefab, and ends the clip being written. The clips and prefabs that it names may come before or after it.
    ///
    /// # Errors
    /// If the nodes are not one tree in drawing order, a value is out of range, or the buffer is full.
    pub fn add_prefab<'n>(
        &mut self,
        name: &str,
        scene: SceneSettings,
        nodes: impl IntoIterator<Item = PrefabNode<'n, S>>,
    ) -> Result<(), WriteError> {
        let strings = self.strings;
        self.attempt(|sink| {
            let body = sink.open_chunk(PREFAB);
            Prefab::write(sink, name, scene, nodes.into_iter())?;
            sink.close_chunk(body);
            Ok(Prefab::check(Self::unsealed(), sink.written(body)?, strings).map_err(|part| part.flaw)?)
        })?;
        self.clip = None;
        Ok(())
    }

    /// Adds a timed clip with one string track, `image`.
    ///
    /// # Errors
    /// If it has no frames, a frame has no time or names no string, or the buffer is full.
    pub fn add_sprite_clip(&mut self, sprite: SpriteDraft<S>) -> Result<(), WriteError> {
        let (length, clip) = (self.sink.length, self.clip);
        self.begin_clip(sprite.clip()?)?;
        self.add_timed_track("image", ValueKind::String, sprite.keys())
            .inspect_err(|_| (self.sink.length, self.clip) = (length, clip))
    }

    /// Starts a clip, which takes the tracks added from now on.
    ///
    /// # Errors
    /// If a time is out of range, the cues are out of order, or the buffer is full.
    pub fn begin_clip(&mut self, draft: ClipDraft) -> Result<(), WriteError> {
        self.clip = Some(self.attempt(|sink| {
            let body = sink.open_chunk(CLIP);
            let settings = draft.write(sink)?;
            sink.close_chunk(body);
            Clip::new(Self::unsealed(), sink.written(body)?).check(0).map_err(|part| part.flaw)?;
            Ok((body, settings))
        })?);
        Ok(())
    }

    /// Adds a track to the timed clip being written. Two keys at one time make a jump.
    ///
    /// # Errors
    /// If no timed clip is being written, a key breaks a rule, or the buffer is full.
    pub fn add_timed_track<'k>(
        &mut self,
        name: &str,
        kind: ValueKind,
        keys: impl IntoIterator<Item = TimedKey<'k, S>, IntoIter: Clone>,
    ) -> Result<(), WriteError> {
        match self.clip_kind() {
            // The clip is then made long enough.
            Some(ClipKind::Timed { .. }) => {
                self.add_track(name, kind, keys.into_iter(), ClipKind::Timed { duration: Ticks::MAX })
            }
            _ => Err(WriteError::OutOfOrder),
        }
    }

    /// Adds a track of numbers, booleans or strings to the physics clip being written.
    ///
    /// # Errors
    /// If no physics clip is being written, a key breaks a rule, or the buffer is full.
    pub fn add_physics_track<'k>(
        &mut self,
        name: &str,
        kind: ValueKind,
        keys: impl IntoIterator<Item = PhysicsKey<'k, S>, IntoIter: Clone>,
    ) -> Result<(), WriteError> {
        match self.clip_kind() {
            Some(clip @ ClipKind::Physics { .. }) => self.add_track(name, kind, keys.into_iter(), clip),
            _ => Err(WriteError::OutOfOrder),
        }
    }

    /// Seals the bank, which lies at the start of the buffer.
    pub fn finish(mut self) -> Bank<'a, S> {
        self.sink.patch(0, Header::new(self.sink.version, S::KIND, self.sink.length as u32));
        let crc = CRC.checksum(self.sink.written(Header::GUARDED_FROM).unwrap_or_default());
        self.sink.patch(Header::CRC_OFFSET, crc);
        Bank::from_checked(self.sink.buffer.get(..self.sink.length).unwrap_or_default())
    }

    /// Stands for the bank while its parts are checked.
    fn unsealed() -> Bank<'static, S> {
        Bank::with_shapes(&[], Shapes::PLAIN)
    }

    pub(super) fn clip_kind(&self) -> Option<ClipKind> {
        self.clip?.1.kind()
    }

    fn add_track(
        &mut self,
        name: &str,
        kind: ValueKind,
        keys: impl Iterator<Item: Storable> + Clone,
        clip_kind: ClipKind,
    ) -> Result<(), WriteError> {
        let (clip, mut settings) = self.clip.ok_or(WriteError::OutOfOrder)?;
        let strings = self.strings;
        self.attempt(|sink| {
            let body = sink.open_chunk(TRACK);
            write_track(sink, name, kind, keys)?;
            sink.close_chunk(body);
            let body = sink.written(body)?;
            check_track::<S>(body, clip_kind, strings)?;
            settings.make_room_for(&Rows::read(body))?;
            Ok(())
        })?;
        self.extend_clip(clip, settings);
        Ok(())
    }

    /// Makes what has just been written a part of the clip whose body starts at `clip`.
    pub(super) fn extend_clip(&mut self, clip: usize, settings: Settings) {
        self.sink.patch(clip, settings);
        self.sink.close_chunk(clip);
        self.clip = Some((clip, settings));
    }

    /// Takes back what `write` appended if it fails.
    pub(super) fn attempt<T>(
        &mut self,
        write: impl FnOnce(&mut Sink<'a>) -> Result<T, WriteError>,
    ) -> Result<T, WriteError> {
        let before = (self.sink.length, self.sink.version);
        write(&mut self.sink).inspect_err(|_| (self.sink.length, self.sink.version) = before)
    }
}

impl<S> core::fmt::Debug for BankWriter<'_, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("BankWriter").field("length", &self.sink.length).finish_non_exhaustive()
    }
}
