//! Runs with the allocator installed.

use std::collections::HashSet;
use std::sync::mpsc;
use std::thread;

#[global_allocator]
static ALLOCATOR: passlab_allocator::ThreadCaching = passlab_allocator::ThreadCaching;

#[test]
fn live_blocks_never_overlap() {
    let fill = |seed: usize| {
        let block = |index: usize| vec![(index + seed) as u8; 1 + index * 7 % [1100, 20_000][index % 2]];
        let mut blocks: Vec<_> = (0..5000).map(block).collect();
        (0..5000).step_by(3).for_each(|index| blocks[index] = block(index));
        assert!(blocks.iter().enumerate().all(|(index, kept)| *kept == block(index)));
    };
    thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || fill(seed)))));
}

#[test]
fn contents_survive_growing_and_shrinking_across_classes() {
    let mut bytes = Vec::new();
    for index in 0..3000 {
        bytes.reserve_exact(1);
        bytes.push(index as u8);
    }
    while bytes.pop().is_some() {
        bytes.shrink_to_fit();
        assert!(bytes.iter().enumerate().all(|(index, &byte)| byte == index as u8));
    }
}

#[test]
fn reused_blocks_are_zeroed_on_request() {
    for size in [100, 1024, 1025, 5000, 16_384, 16_385] {
        drop(std::hint::black_box(vec![0xffu8; size]));
        assert!(std::hint::black_box(vec![0u8; size]).iter().all(|&byte| byte == 0));
    }
}

#[test]
fn large_alignments_are_kept() {
    #[repr(align(128))]
    struct Aligned(u8);
    let boxes: Vec<_> = (0..100).map(|index| Box::new(Aligned(index))).collect();
    assert!(boxes.iter().all(|aligned| std::ptr::from_ref(&aligned.0).addr() % 128 == 0));
}

#[test]
fn blocks_freed_by_another_thread_come_back() {
    let (sender, receiver) = mpsc::sync_channel::<Box<[u8; 1000]>>(16);
    let consumer = thread::spawn(|| receiver.into_iter().map(|block| block.as_ptr().addr()).collect::<HashSet<_>>());
    (0..100_000).for_each(|_| sender.send(Box::new([0; 1000])).unwrap());
    drop(sender);
    assert!(consumer.join().unwrap().len() < 5000);
}
