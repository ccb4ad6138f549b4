//! Lends an operation the inventories of blocks and entities, and writes back what it changed.

use std::sync::LazyLock;

use tilewright_content::defs::Behaviours;
use tilewright_content::{Content, Value};
use tilewright_world::World;
use tilewright_world::inventory::{Container, Inventories, InventoryError, Layout};

use super::hoard::{allow, weight};
use crate::api::{Cx, Result, Role};
use crate::instances::Holder;
use crate::inventory::CHANGED;

type Outcome<T> = std::result::Result<T, InventoryError>;

/// A holder as it was before an operation.
struct Opened<'a> {
    holder: Holder,
    behaviours: Option<&'a Behaviours>,
    before: Inventories,
    container: Container<'a>,
}

fn open<'a>(cx: &Cx, content: &'a Content, holder: Holder) -> Result<Opened<'a>> {
    static NO_INVENTORIES: LazyLock<Layout> = LazyLock::new(Layout::new);
    let stage = &mut *cx.stage()?;
    let world = &mut stage.world;
    let (declared, held) = match holder {
        Holder::Entity(id) => {
            let entity = world.entity(id)?;
            let (kind, held) = (entity.kind(), entity.belongings().inventories.clone());
            (content.entities.get(&world.kind(kind).name).map(|def| (&def.inventories, &def.behaviours)), held)
        }
        Holder::Cell(cell, z) => {
            let block = world.get(cell, Some(z.into()))?;
            let def = content.blocks.get(world.palette().name(block));
            (def.map(|def| (&def.inventories, &def.behaviours)), world.cell_data(cell, z.into())?.inventories)
        }
    };
    let (layout, behaviours) = declared.unzip();
    let container = Container { content, layout: layout.unwrap_or(&NO_INVENTORIES), held: held.clone() };
    Ok(Opened { holder, behaviours, before: held, container })
}

impl Opened<'_> {
    fn close(self, cx: &Cx) -> Result<()> {
        let Container { content, held, .. } = self.container;
        if held == self.before {
            return Ok(());
        }
        store(&mut cx.stage()?.world, self.holder, held, cx.vm.role == Role::Guest)?;
        if self.behaviours.is_some_and(|behaviours| content.handles(behaviours, CHANGED)) {
            cx.host.post_inventory_changed(self.holder);
        }
        Ok(())
    }
}

/// Opening the holder has brought it into memory, so this reads nothing that could fail.
fn store(world: &mut World, holder: Holder, held: Inventories, pin: bool) -> Result<()> {
    match holder {
        Holder::Entity(id) => world.belongings_mut(id)?.inventories = held,
        Holder::Cell(cell, z) => {
            world.set_cell_inventories(cell, z.into(), held)?;
            if pin {
                world.pin(cell.into());
            }
        }
    }
    Ok(())
}

pub fn read<T>(cx: &Cx, holder: Holder, read: impl FnOnce(&Container) -> Outcome<T>) -> Result<T> {
    Ok(read(&open(cx, cx.content()?, holder)?.container)?)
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
    let content = cx.content()?;
    let mut ours = open(cx, content, first)?;
    let mut theirs = (first != second).then(|| open(cx, content, second)).transpose()?;
    let result = change(&mut ours.container, theirs.as_mut().map(|theirs| &mut theirs.container))?;
    let both = || std::iter::once(&ours).chain(&theirs);
    let before = both().map(|opened| weight(&opened.before)).sum();
    allow(cx, before, both().map(|opened| weight(&opened.container.held)).sum())?;
    std::iter::once(ours).chain(theirs).try_for_each(|opened| opened.close(cx))?;
    Ok(result)
}
