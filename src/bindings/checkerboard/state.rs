//! What the DLL keeps between calls. The host sends commands while another of its threads searches,
//! so only a search waits for the engine.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use damier::{Engine, Position};

use crate::settings::Settings;
use crate::variant::Variant;

pub struct DllState {
    pub variant: Variant,
    pub settings: Mutex<Settings>,
    /// The game as the host last told it.
    pub history: Mutex<Option<Position>>,
    player: Mutex<Option<Player>>,
}

pub struct Player {
    pub engine: Engine,
    /// Those that the engine has been given.
    settings: Option<Settings>,
    /// What could not be loaded, until a status line has said so.
    pub warning: Option<String>,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl DllState {
    /// The DLL's file name chooses its game and its stored settings.
    pub fn from_file(dll: &Path) -> Self {
        let file_stem = dll.file_stem().unwrap_or_default().to_string_lossy();
        let variant = Variant::in_name(&file_stem);
        let settings = Mutex::new(Settings::load(dll.parent().unwrap_or(dll), &file_stem));
        Self { variant, settings, history: Mutex::default(), player: Mutex::default() }
    }

    /// Lends an engine that has the current settings. After a panic the next call gets a new one.
    pub fn with_player<T>(&self, work: impl FnOnce(&mut Player) -> T) -> T {
        self.lend(&mut lock(&self.player), work)
    }

    pub fn prepare_if_idle(&self) {
        if let Ok(mut slot) = self.player.try_lock() {
            self.lend(&mut slot, |_| ());
        }
    }

    /// Nothing drops a DLL's statics when it is unloaded.
    pub fn free_memory(&self) {
        if let Ok(mut slot) = self.player.try_lock() {
            *slot = None;
        }
    }

    fn lend<T>(&self, slot: &mut Option<Player>, work: impl FnOnce(&mut Player) -> T) -> T {
        self.player.clear_poison();
        let game = self.variant.game();
        let new = || Player { engine: Engine::for_game(game), settings: None, warning: None };
        let mut player = slot.take().unwrap_or_else(new);
        let (settings, mut errors) = (lock(&self.settings).clone(), Vec::new());
        if player.settings.as_ref() != Some(&settings) {
            let options = settings.options(&mut errors);
            errors.extend(player.engine.set_options(options).err());
            player.settings = Some(settings);
        }
        errors.extend(player.engine.prepare(game).err());
        player.warning = errors.first().map(ToString::to_string).or(player.warning);
        let result = work(&mut player);
        // The host may unload the DLL next, and `DllMain` cannot wait for a thread.
        player.engine.end_threads();
        *slot = Some(player);
        result
    }
}
