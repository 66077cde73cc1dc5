//! Folding, the greedy driver and region simplification.
