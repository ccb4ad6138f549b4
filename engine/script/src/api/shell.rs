//! The `shell` table.

use super::options::Options;
use super::params::Record;
use super::{ApiTable, Audience, Cx, Result, functions};
use crate::shell::{ShellRequest as Request, WorldPlan};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "shell",
    doc: "Worlds, settings and installed packs. Only the bundled pack `shell` has this table. Each function is a \
          request that is met after the handler returns, and answered by an event.",
    audience: Audience::Shell,
    parts: &[FUNCTIONS],
};

fn ask(cx: &Cx, request: Request) -> Result<()> {
    cx.stage()?.shell_requests.push(request);
    Ok(())
}

functions! {
    /// Lists packs and worlds again, for `shell:library`. With `check`, each pack is then loaded to find its errors.
    fn refresh(cx: &Cx, check: bool) -> Result<()> {
        ask(cx, Request::Refresh { check })
    }

    /// Asks what a world would load, what options it would have and what is in its way, for `shell:reviewed`.
    fn review(cx: &Cx, plan: Options<WorldPlan>) -> Result<()> {
        ask(cx, Request::Review(plan.0))
    }

    /// Creates or continues a world. `shell:world` or `shell:failed` follows.
    fn play(cx: &Cx, plan: Options<WorldPlan>) -> Result<()> {
        ask(cx, Request::Play(plan.0))
    }

    /// Saves and closes the world. If it cannot be saved, it stays open and `shell:unsaved` follows.
    fn leave(cx: &Cx) -> Result<()> {
        ask(cx, Request::Leave)
    }

    /// As `leave`, and then closes the window.
    fn quit(cx: &Cx) -> Result<()> {
        ask(cx, Request::Quit)
    }

    /// Goes on with `leave` or `quit` without saving.
    fn abandon(cx: &Cx) -> Result<()> {
        ask(cx, Request::Abandon)
    }

    /// Stops or restarts the world's time.
    fn pause(cx: &Cx, paused: bool) -> Result<()> {
        ask(cx, Request::Pause(paused))
    }

    /// Shows or hides the game's own title menu.
    fn show_title(cx: &Cx, shown: bool) -> Result<()> {
        ask(cx, Request::ShowTitle(shown))
    }

    /// Changes the name that a world shows.
    fn rename_world(cx: &Cx, file: String, name: String) -> Result<()> {
        ask(cx, Request::RenameWorld { file, name })
    }

    /// Makes a new world from another's last save.
    fn copy_world(cx: &Cx, file: String, name: String) -> Result<()> {
        ask(cx, Request::CopyWorld { file, name })
    }

    /// Deletes a world and its backups.
    fn delete_world(cx: &Cx, file: String) -> Result<()> {
        ask(cx, Request::DeleteWorld { file })
    }

    /// Moves an installed pack out of the folder of mods.
    fn remove_pack(cx: &Cx, id: String) -> Result<()> {
        ask(cx, Request::RemovePack { id })
    }

    /// Replaces some of the settings, for `shell:settings`.
    fn change_settings(cx: &Cx, changes: Record) -> Result<()> {
        ask(cx, Request::ChangeSettings(changes.0))
    }

    /// Binds the next key that is pressed to an action.
    fn rebind(cx: &Cx, action: String, keep_others: bool) -> Result<()> {
        ask(cx, Request::Rebind { action, keep_others })
    }

    /// Gives an action its default keys.
    fn reset_keys(cx: &Cx, action: String) -> Result<()> {
        ask(cx, Request::ResetKeys { action })
    }

    /// Zooms the world in, or out if `notches` is negative.
    fn zoom(cx: &Cx, notches: f64) -> Result<()> {
        ask(cx, Request::Zoom(notches as i32))
    }

    /// Runs a line of Lua in the world, for `shell:console`.
    fn console(cx: &Cx, line: String) -> Result<()> {
        ask(cx, Request::Console(line))
    }

    /// Starts or stops `shell:inspected` and `shell:profiled`.
    fn watch(cx: &Cx, inspect: bool, profile: bool) -> Result<()> {
        ask(cx, Request::Watch { inspect, profile })
    }

    /// Whether untouched chunks are generated again, now and after each reload, until the world is closed.
    fn regenerate(cx: &Cx, on: bool) -> Result<()> {
        ask(cx, Request::Regenerate(on))
    }

    /// Writes a bug report of the world that is open.
    fn report(cx: &Cx) -> Result<()> {
        ask(cx, Request::Report)
    }
}
