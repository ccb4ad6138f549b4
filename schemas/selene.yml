# Generated from the engine's declarations.
base: luau
globals:
  camera.follow:
    args: [{ type: "...", required: false }]
  camera.look_at:
    args: [{ type: "...", required: false }]
  camera.move:
    args: [{ type: "...", required: false }]
  camera.scroll_at_edges:
    args: [{ type: "...", required: false }]
  camera.set_margin:
    args: [{ type: "...", required: false }]
  camera.set_zoom:
    args: [{ type: "...", required: false }]
  camera.step_zoom:
    args: [{ type: "...", required: false }]
  camera.set_zoom_limits:
    args: [{ type: "...", required: false }]
  camera.shake:
    args: [{ type: "...", required: false }]
  camera.set_team:
    args: [{ type: "...", required: false }]
  content.get:
    args: [{ type: "...", required: false }]
  content.list:
    args: [{ type: "...", required: false }]
  content.kinds:
    args: [{ type: "...", required: false }]
  content.has_tag:
    args: [{ type: "...", required: false }]
  content.option:
    args: [{ type: "...", required: false }]
  content.define:
    args: [{ type: "...", required: false }]
  content.patch:
    args: [{ type: "...", required: false }]
  entity.spawn:
    args: [{ type: "...", required: false }]
  entity.remove:
    args: [{ type: "...", required: false }]
  entity.exists:
    args: [{ type: "...", required: false }]
  entity.type:
    args: [{ type: "...", required: false }]
  entity.position:
    args: [{ type: "...", required: false }]
  entity.set_position:
    args: [{ type: "...", required: false }]
  entity.velocity:
    args: [{ type: "...", required: false }]
  entity.set_velocity:
    args: [{ type: "...", required: false }]
  entity.on_ground:
    args: [{ type: "...", required: false }]
  entity.near:
    args: [{ type: "...", required: false }]
  entity.send:
    args: [{ type: "...", required: false }]
  entity.state:
    args: [{ type: "...", required: false }]
  entity.team:
    args: [{ type: "...", required: false }]
  entity.set_team:
    args: [{ type: "...", required: false }]
  entity.find:
    args: [{ type: "...", required: false }]
  entity.nearest:
    args: [{ type: "...", required: false }]
  entity.in_rect:
    args: [{ type: "...", required: false }]
  entity.size:
    args: [{ type: "...", required: false }]
  entity.gap:
    args: [{ type: "...", required: false }]
  entity.fits:
    args: [{ type: "...", required: false }]
  entity.medium:
    args: [{ type: "...", required: false }]
  entity.set_motion:
    args: [{ type: "...", required: false }]
  entity.motion:
    args: [{ type: "...", required: false }]
  entity.go_to:
    args: [{ type: "...", required: false }]
  entity.go_to_entity:
    args: [{ type: "...", required: false }]
  entity.stop:
    args: [{ type: "...", required: false }]
  entity.destination:
    args: [{ type: "...", required: false }]
  entity.animate:
    args: [{ type: "...", required: false }]
  entity.set_look:
    args: [{ type: "...", required: false }]
  entity.look:
    args: [{ type: "...", required: false }]
  entity.pick:
    args: [{ type: "...", required: false }]
  events.on:
    args: [{ type: "...", required: false }]
  events.emit:
    args: [{ type: "...", required: false }]
  input.held:
    args: [{ type: "...", required: false }]
  input.pointer:
    args: [{ type: "...", required: false }]
  inventory.names:
    args: [{ type: "...", required: false }]
  inventory.size:
    args: [{ type: "...", required: false }]
  inventory.get:
    args: [{ type: "...", required: false }]
  inventory.set:
    args: [{ type: "...", required: false }]
  inventory.list:
    args: [{ type: "...", required: false }]
  inventory.slots:
    args: [{ type: "...", required: false }]
  inventory.count:
    args: [{ type: "...", required: false }]
  inventory.room:
    args: [{ type: "...", required: false }]
  inventory.add:
    args: [{ type: "...", required: false }]
  inventory.take:
    args: [{ type: "...", required: false }]
  inventory.move:
    args: [{ type: "...", required: false }]
  inventory.swap:
    args: [{ type: "...", required: false }]
  inventory.exchange:
    args: [{ type: "...", required: false }]
  item.send:
    args: [{ type: "...", required: false }]
  overlay.set:
    args: [{ type: "...", required: false }]
  overlay.remove:
    args: [{ type: "...", required: false }]
  overlay.clear:
    args: [{ type: "...", required: false }]
  particles.burst:
    args: [{ type: "...", required: false }]
  sound.play:
    args: [{ type: "...", required: false }]
  sound.loop:
    args: [{ type: "...", required: false }]
  sound.stop:
    args: [{ type: "...", required: false }]
  shell.refresh:
    args: [{ type: "...", required: false }]
  shell.review:
    args: [{ type: "...", required: false }]
  shell.play:
    args: [{ type: "...", required: false }]
  shell.leave:
    args: [{ type: "...", required: false }]
  shell.quit:
    args: [{ type: "...", required: false }]
  shell.abandon:
    args: [{ type: "...", required: false }]
  shell.pause:
    args: [{ type: "...", required: false }]
  shell.show_title:
    args: [{ type: "...", required: false }]
  shell.rename_world:
    args: [{ type: "...", required: false }]
  shell.copy_world:
    args: [{ type: "...", required: false }]
  shell.delete_world:
    args: [{ type: "...", required: false }]
  shell.remove_pack:
    args: [{ type: "...", required: false }]
  shell.change_settings:
    args: [{ type: "...", required: false }]
  shell.rebind:
    args: [{ type: "...", required: false }]
  shell.reset_keys:
    args: [{ type: "...", required: false }]
  shell.zoom:
    args: [{ type: "...", required: false }]
  shell.console:
    args: [{ type: "...", required: false }]
  shell.watch:
    args: [{ type: "...", required: false }]
  shell.regenerate:
    args: [{ type: "...", required: false }]
  shell.report:
    args: [{ type: "...", required: false }]
  terrain.get:
    args: [{ type: "...", required: false }]
  terrain.set:
    args: [{ type: "...", required: false }]
  terrain.fill:
    args: [{ type: "...", required: false }]
  terrain.write:
    args: [{ type: "...", required: false }]
  terrain.fill_noise:
    args: [{ type: "...", required: false }]
  terrain.noise:
    args: [{ type: "...", required: false }]
  terrain.noise_map:
    args: [{ type: "...", required: false }]
  terrain.random:
    args: [{ type: "...", required: false }]
  terrain.place:
    args: [{ type: "...", required: false }]
  terrain.spawn:
    args: [{ type: "...", required: false }]
  terrain.set_biome:
    args: [{ type: "...", required: false }]
  test.case:
    args: [{ type: "...", required: false }]
  test.step:
    args: [{ type: "...", required: false }]
  test.equal:
    args: [{ type: "...", required: false }]
  test.near:
    args: [{ type: "...", required: false }]
  test.press:
    args: [{ type: "...", required: false }]
  test.release:
    args: [{ type: "...", required: false }]
  test.point:
    args: [{ type: "...", required: false }]
  test.click:
    args: [{ type: "...", required: false }]
  test.drag:
    args: [{ type: "...", required: false }]
  test.click_outside:
    args: [{ type: "...", required: false }]
  test.type:
    args: [{ type: "...", required: false }]
  test.text:
    args: [{ type: "...", required: false }]
  test.reload:
    args: [{ type: "...", required: false }]
  test.hash:
    args: [{ type: "...", required: false }]
  test.storage:
    args: [{ type: "...", required: false }]
  test.faults:
    args: [{ type: "...", required: false }]
  test.camera:
    args: [{ type: "...", required: false }]
  test.overlays:
    args: [{ type: "...", required: false }]
  test.particles:
    args: [{ type: "...", required: false }]
  test.sounds:
    args: [{ type: "...", required: false }]
  timer.after:
    args: [{ type: "...", required: false }]
  ui.open:
    args: [{ type: "...", required: false }]
  ui.set:
    args: [{ type: "...", required: false }]
  ui.close:
    args: [{ type: "...", required: false }]
  ui.is_open:
    args: [{ type: "...", required: false }]
  ui.data:
    args: [{ type: "...", required: false }]
  world.get:
    args: [{ type: "...", required: false }]
  world.set:
    args: [{ type: "...", required: false }]
  world.swap:
    args: [{ type: "...", required: false }]
  world.fill:
    args: [{ type: "...", required: false }]
  world.variant:
    args: [{ type: "...", required: false }]
  world.set_variant:
    args: [{ type: "...", required: false }]
  world.is_solid:
    args: [{ type: "...", required: false }]
  world.height:
    args: [{ type: "...", required: false }]
  world.light:
    args: [{ type: "...", required: false }]
  world.biome:
    args: [{ type: "...", required: false }]
  world.place:
    args: [{ type: "...", required: false }]
  world.send:
    args: [{ type: "...", required: false }]
  world.state:
    args: [{ type: "...", required: false }]
  world.keep_active:
    args: [{ type: "...", required: false }]
  world.is_active:
    args: [{ type: "...", required: false }]
  world.contains:
    args: [{ type: "...", required: false }]
  world.size:
    args: [{ type: "...", required: false }]
  world.tick:
    args: [{ type: "...", required: false }]
  world.hour:
    args: [{ type: "...", required: false }]
  world.set_hour:
    args: [{ type: "...", required: false }]
  world.ground:
    args: [{ type: "...", required: false }]
  world.cover:
    args: [{ type: "...", required: false }]
  world.walk_cost:
    args: [{ type: "...", required: false }]
  world.raise:
    args: [{ type: "...", required: false }]
  world.lower:
    args: [{ type: "...", required: false }]
  world.level:
    args: [{ type: "...", required: false }]
  world.set_level:
    args: [{ type: "...", required: false }]
  world.nearest_block:
    args: [{ type: "...", required: false }]
  world.find_blocks:
    args: [{ type: "...", required: false }]
  world.count_blocks:
    args: [{ type: "...", required: false }]
  world.nearest_free:
    args: [{ type: "...", required: false }]
  world.would_trap:
    args: [{ type: "...", required: false }]
  world.raycast:
    args: [{ type: "...", required: false }]
  world.sees:
    args: [{ type: "...", required: false }]
  world.explored:
    args: [{ type: "...", required: false }]
  world.reveal:
    args: [{ type: "...", required: false }]
  world.find_path:
    args: [{ type: "...", required: false }]
  world.find_paths:
    args: [{ type: "...", required: false }]
  world.capture:
    args: [{ type: "...", required: false }]
  world.save_structure:
    args: [{ type: "...", required: false }]
  storage:
    any: true
  sorted_pairs:
    args: [{ type: "...", required: false }]
  assert:
    args: [{ type: "...", required: false }]
