//! Prints the TypeScript bindings.

fn main() {
    print!("{}", treadle_api::typescript());
}
