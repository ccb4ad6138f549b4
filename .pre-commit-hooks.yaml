- id: tilewright-check
  name: tilewright check
  description: Reports every problem in the pack. Give `args` to name other folders.
  language: rust
  entry: tilewright check
  args: ["."]
  pass_filenames: false
