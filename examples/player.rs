//! Writes a nested player record as a Unity `BaseData` client does, and reads it back.

use std::collections::HashMap;
use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
struct Login {
    session: i32,
    player: Player,
}

#[derive(Wire, Debug, PartialEq)]
struct Player {
    id: i32,
    attack: f32,
    online: bool,
    experience: i64,
    slots: [i32; 2],
    friends: Vec<i32>,
    titles: HashMap<i32, String>,
    class: Class,
}

#[derive(Wire, Debug, PartialEq)]
enum Class {
    Knight,
    Mage,
}

fn main() -> wire_core::Result<()> {
    let player = Player {
        id: 1,
        attack: 1.5,
        online: true,
        experience: 9000,
        slots: [3, 4],
        friends: vec![5],
        titles: HashMap::from([(6, "勇者".to_owned())]),
        class: Class::Mage,
    };
    let login = Login { session: 7, player };

    let mut bytes = wire_core::to_vec(&login)?;
    println!("size:    {} bytes", wire_core::wire_size(&login));
    println!("bytes:   {}", hex::encode(&bytes));

    let read: Login = wire_core::from_slice(&bytes)?;
    println!("read:    {read:?}");
    assert_eq!(read, login);

    let last_byte_of_title = bytes.len() - 5;
    bytes[last_byte_of_title] = 0xFF;
    let error = wire_core::from_slice::<Login>(&bytes).expect_err("0xFF is never UTF-8");
    println!("damaged: {error}");
    Ok(())
}
