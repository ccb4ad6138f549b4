//! World files and their migrations.
