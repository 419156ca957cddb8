export interface ScalarType {
  bytes: number;
  code: 'i8' | 'u8' | 'i16' | 'u16' | 'i32' | 'u32' | 'i64' | 'f32' | 'f64';
}

const NAMED_TYPES: [names: string[], ScalarType][] = [
  [['char', 'int8'], { bytes: 1, code: 'i8' }],
  [['uchar', 'uint8'], { bytes: 1, code: 'u8' }],
  [['short', 'int16'], { bytes: 2, code: 'i16' }],
  [['ushort', 'uint16'], { bytes: 2, code: 'u16' }],
  [['int', 'int32'], { bytes: 4, code: 'i32' }],
  [['uint', 'uint32'], { bytes: 4, code: 'u32' }],
  // Not in the specification, but programs built on NumPy write them.
  [['int64', 'uint64'], { bytes: 8, code: 'i64' }],
  [['float', 'float32'], { bytes: 4, code: 'f32' }],
  [['double', 'float64'], { bytes: 8, code: 'f64' }],
];

/** PLY's number types, by each of their names. */
export const SCALAR_TYPES = new Map(
  NAMED_TYPES.flatMap(([names, type]) => names.map((name) => [name, type] as const)),
);

export function readScalar(view: DataView, at: number, type: ScalarType, little: boolean): number {
  switch (type.code) {
    case 'f32':
      return view.getFloat32(at, little);
    case 'i32':
      return view.getInt32(at, little);
    case 'u8':
      return view.getUint8(at);
    case 'u32':
      return view.getUint32(at, little);
    case 'f64':
      return view.getFloat64(at, little);
    case 'i8':
      return view.getInt8(at);
    case 'i16':
      return view.getInt16(at, little);
    case 'u16':
      return view.getUint16(at, little);
    case 'i64':
      return Number(view.getBigInt64(at, little));
  }
}
