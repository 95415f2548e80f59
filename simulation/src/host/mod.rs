//! What engines need: any frame rate, poses in bulk, their own axes.
