//! A file for each pass.

mod one_shot_bufferize;

pub use one_shot_bufferize::OneShotBufferizePass;
