//! A game's log, without the paths of the computer that it ran on.

use tilewright_content::Code;

use crate::Game;

pub fn anonymous(game: &mut Game) -> String {
    let mut lines = game.scripts().printed();
    // What the system says of a file names that file.
    let tell = |problem: &tilewright_content::Diagnostic| match problem.code {
        Code::Unreadable => "error[unreadable]: a file could not be read".to_owned(),
        _ => problem.to_string(),
    };
    lines.extend(game.failures().iter().map(tell));
    let sources = game
        .content()
        .packs
        .iter()
        .filter_map(|pack| pack.lua.values().chain(pack.behaviours.values()).find(|file| file.pack == pack.id));
    let mut folders: Vec<_> =
        sources.filter_map(|file| Some((file.name.strip_suffix(&file.path)?, &file.pack))).collect();
    folders.retain(|(folder, _)| !folder.is_empty());
    folders.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
    folders.into_iter().fold(lines.join("\n"), |log, (folder, pack)| log.replace(folder, &format!("{pack}/")))
}
