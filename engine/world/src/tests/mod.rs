//! Tests of the simulation as a whole, through the calls that the script host makes.

mod bodies;
mod crowds;
mod light;
mod liquids;
mod reload;
mod routes;
mod scenery;
mod searches;
mod state;
mod teams;
