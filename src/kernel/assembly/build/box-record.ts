// What the builder sees of a primitive: eight words.
//
//   low x, low y, low z, id | high x, high y, high z, id

/** Set in the id, which passes through float operations. A subnormal value would slow them on x86. */
const ID_FLAG = 0x40000000;

export function writeRecord(record: usize, low: v128, high: v128, id: u32): void {
  v128.store(record, i32x4.replace_lane(low, 3, id | ID_FLAG));
  v128.store(record, i32x4.replace_lane(high, 3, id | ID_FLAG), 16);
}

export function idOfRecord(record: usize): u32 {
  return load<u32>(record, 12) ^ ID_FLAG;
}
