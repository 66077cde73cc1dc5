//! What an editor asks about the texts that it holds: pipelines, commands, and sources that are split into chunks.

mod canonical;
mod chunks;
mod items;
mod pipeline;
mod source;
