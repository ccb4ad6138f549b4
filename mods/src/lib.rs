//! The bundled packs, embedded.
