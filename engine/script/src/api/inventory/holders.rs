//! Lends an operation the inventories of blocks and entities, and writes back what it changed.

use std::iter::once;
use std::mem::take;
use std::sync::LazyLock;

use tilewright_content::defs::Behaviours;
use tilewright_content::{Content, Value};
use tilewright_world::World;
use tilewright_world::inventory::{Container, Inventories, InventoryError, Layout};

use super::hoard::allow;
use crate::api::{Cx, Result, Role};
use crate::instances::Holder;
use crate::inventory::CHANGED;

type Outcome<T> = std::result::Result<T, InventoryError>;

struct Opened<'a> {
    holder: Holder,
    behaviours: Option<&'a Behaviours>,
    /// Empty until it is given the holder's inventories.
    container: Container<'a>,
}

/// Brings a holder into memory. Nothing that is done to it afterwards can fail.
fn open<'a>(world: &mut World, content: &'a Content, holder: Holder) -> Result<Opened<'a>> {
    static NO_INVENTORIES: LazyLock<Layout> = LazyLock::new(Layout::new);
    let declared = match holder {
        Holder::Entity(id) => {
            let kind = world.entity(id)?.kind();
            content.entities.get(&world.kind(kind).name).map(|def| (&def.inventories, &def.behaviours))
        }
        Holder::Cell(cell, z) => {
            let block = world.get(cell, Some(z.into()))?;
            content.blocks.get(world.palette().name(block)).map(|def| (&def.inventories, &def.behaviours))
        }
    };
    let (layout, behaviours) = declared.unzip();
    let container = Container::new(content, layout.unwrap_or(&NO_INVENTORIES), Inventories::default());
    Ok(Opened { holder, behaviours, container })
}

impl Opened<'_> {
    /// Moves the inventories out of the world, since changing them while it shares them would copy them whole.
    fn take(&mut self, world: &mut World) {
        self.container.held = match self.holder {
            Holder::Entity(id) => world.belongings_mut(id).map(|own| take(&mut own.inventories)).unwrap_or_default(),
            Holder::Cell(cell, z) => world.take_cell_inventories(cell, z),
        };
    }

    fn close(self, cx: &Cx, world: &mut World) {
        let has_changed = self.container.changes().next().is_some();
        let Container { content, held, .. } = self.container;
        match self.holder {
            Holder::Entity(id) => _ = world.belongings_mut(id).map(|own| own.inventories = held),
            Holder::Cell(cell, z) => {
                world.put_cell_inventories(cell, z, held, has_changed);
                if has_changed && cx.vm.role == Role::Guest {
                    world.pin(cell.into());
                }
            }
        }
        if has_changed && self.behaviours.is_some_and(|behaviours| content.handles(behaviours, CHANGED)) {
            cx.host.post_inventory_changed(self.holder);
        }
    }
}

pub fn read<T>(cx: &Cx, holder: Holder, read: impl FnOnce(&Container) -> Outcome<T>) -> Result<T> {
    let world = &mut cx.stage()?.world;
    let mut container = open(world, cx.content()?, holder)?.container;
    container.held = match holder {
        Holder::Entity(id) => world.entity(id)?.belongings().inventories.clone(),
        Holder::Cell(cell, z) => world.cell_data(cell, z.into())?.inventories,
    };
    Ok(read(&container)?)
}

/// As [`read`], for a stack or a list of stacks that a script is given.
pub fn show(cx: &Cx, holder: Holder, show: impl FnOnce(&Container) -> Outcome<Value>) -> Result<Value> {
    let stacks = read(cx, holder, show)?;
    cx.stage()?.meet_items(&stacks);
    Ok(stacks)
}

pub fn change<T>(cx: &Cx, holder: Holder, change: impl FnOnce(&mut Container) -> Outcome<T>) -> Result<T> {
    change_two(cx, holder, holder, |container, _| change(container))
}

/// The operation is given no second container when the holders are one.
pub fn change_two<T>(
    cx: &Cx,
    first: Holder,
    second: Holder,
    change: impl for<'a> FnOnce(&mut Container<'a>, Option<&mut Container<'a>>) -> Outcome<T>,
) -> Result<T> {
    let (content, world) = (cx.content()?, &mut cx.stage()?.world);
    let mut ours = open(world, content, first)?;
    let mut theirs = (first != second).then(|| open(world, content, second)).transpose()?;
    once(&mut ours).chain(&mut theirs).for_each(|opened| opened.take(world));
    let result = change(&mut ours.container, theirs.as_mut().map(|theirs| &mut theirs.container));
    let allowed = allow(cx, world, once(&ours).chain(&theirs).map(|opened| &opened.container));
    for mut opened in once(ours).chain(theirs) {
        if allowed.is_err() {
            opened.container.undo();
        }
        opened.close(cx, world);
    }
    allowed.and(Ok(result?))
}
