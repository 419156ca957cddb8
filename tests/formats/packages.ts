import { strToU8, zipSync } from 'fflate';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { cubeFaces } from '../cli/files.js';

const urlOf = (path) => pathToFileURL(createRequire(import.meta.url).resolve(path)).href;
export const OCCT = { script: urlOf('occt-import-js') };
export const LAZ_PERF = { script: urlOf('laz-perf/lib/node/laz-perf.js') };

export const SCHEMAS = 'http://schemas.microsoft.com/3dmanufacturing/';

/** A 3MF mesh of these triangles. `properties` goes into the first triangle's tag. */
export function meshXml(faces = cubeFaces(), properties = '') {
  const vertices = faces.flat().map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`);
  const triangles = faces.map(
    (_, at) =>
      `<triangle v1="${3 * at}" v2="${3 * at + 1}" v3="${3 * at + 2}" ${at ? '' : properties}/>`,
  );
  return `<mesh><vertices>${vertices.join('')}</vertices>\n<triangles>${triangles.join('')}</triangles></mesh>`;
}

export const modelXml = (resources, build = '<item objectid="1"/>', attributes = '') =>
  `<?xml version="1.0"?>\n<model xmlns="${SCHEMAS}core/2015/02" ${attributes}>
<resources>${resources}</resources><build>${build}</build></model>`;

export function to3mf(model, others = {}, root = '3D/3dmodel.model') {
  const relationships = `<Relationships><Relationship Target="/${encodeURI(root)}" Type="${SCHEMAS}2013/01/3dmodel"/></Relationships>`;
  const files = Object.entries({ '_rels/.rels': relationships, [root]: model, ...others });
  return zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)])));
}

export const cube3mf = (side, unit) =>
  to3mf(
    modelXml(`<object id="1">${meshXml(cubeFaces(side))}</object>`, undefined, `unit="${unit}"`),
  );

/** A STEP file of one orange sphere at zero, in centimetres. */
export const sphereStep = (radius) => `ISO-10303-21;
HEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));ENDSEC;
DATA;
#1=APPLICATION_CONTEXT('');#2=PRODUCT_CONTEXT('',#1,'');#3=PRODUCT('Ball','Ball','',(#2));
#4=PRODUCT_DEFINITION_FORMATION('','',#3);#5=PRODUCT_DEFINITION_CONTEXT('part definition',#1,'design');
#6=PRODUCT_DEFINITION('design','',#4,#5);#7=PRODUCT_DEFINITION_SHAPE('','',#6);
#8=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.CENTI.,.METRE.));
#9=(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.));
#10=(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((#8,#9))REPRESENTATION_CONTEXT('',''));
#11=CARTESIAN_POINT('',(0.,0.,0.));#12=DIRECTION('',(0.,0.,1.));#13=DIRECTION('',(1.,0.,0.));
#14=AXIS2_PLACEMENT_3D('',#11,#12,#13);#15=SPHERICAL_SURFACE('',#14,${radius.toFixed(3)});
#16=CARTESIAN_POINT('',(0.,0.,-${radius.toFixed(3)}));#17=VERTEX_POINT('',#16);#18=VERTEX_LOOP('',#17);
#19=FACE_BOUND('',#18,.T.);#20=ADVANCED_FACE('',(#19),#15,.T.);#21=CLOSED_SHELL('',(#20));
#22=MANIFOLD_SOLID_BREP('',#21);#23=ADVANCED_BREP_SHAPE_REPRESENTATION('',(#14,#22),#10);
#24=SHAPE_DEFINITION_REPRESENTATION(#7,#23);
#25=COLOUR_RGB('',1.,0.5,0.);#26=FILL_AREA_STYLE_COLOUR('',#25);#27=FILL_AREA_STYLE('',(#26));
#28=SURFACE_STYLE_FILL_AREA(#27);#29=SURFACE_SIDE_STYLE('',(#28));#30=SURFACE_STYLE_USAGE(.BOTH.,#29);
#31=PRESENTATION_STYLE_ASSIGNMENT((#30));#32=STYLED_ITEM('',(#31),#22);
#33=MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(#32),#10);
ENDSEC;
END-ISO-10303-21;
`;

/** An IGES file of one flat patch of 2 by 3 inches. */
export function patchIges() {
  const field = (value) => String(value).padStart(8);
  const sections = {
    S: [''],
    G: [
      ',,1Ha,1Ha,1Ha,1Ha,32,38,6,308,15,1Ha,1.,1,4HINCH,1,1.,',
      '15H20200101.000000,1.E-6,10.,1Ha,1Ha,11,0;',
    ],
    D: [
      [128, 1, 0, 0, 0, 0, 0, 0, '00000000'].map(field).join(''),
      [128, 0, 0, 2, 0].map(field).join(''),
    ],
    P: [
      '128,1,1,1,1,0,0,1,0,0,0.,0.,1.,1.,0.,0.,1.,1.,1.,1.,1.,1.,',
      '0.,0.,0.,2.,0.,0.,0.,3.,0.,2.,3.,0.,0.,1.,0.,1.;',
    ].map((line) => line.padEnd(64) + field(1)),
    T: ['S      1G      2D      2P      2'],
  };
  return Object.entries(sections)
    .flatMap(([letter, lines]) =>
      lines.map((line, at) => `${line.padEnd(72)}${letter}${String(at + 1).padStart(7)}\n`),
    )
    .join('');
}

/** A LAS 1.2 file of point format 2. A point is three stored integers and a colour. */
export function toLas(points, { offset = [0, 0, 0], record = undefined } = {}) {
  const [id, data] = record ?? [];
  const start = 227 + (record ? 54 + data.length : 0);
  const bytes = Buffer.alloc(start + 26 * points.length);
  bytes.write('LASF');
  bytes.set([1, 2], 24);
  bytes.writeUInt16LE(227, 94);
  bytes.writeUInt32LE(start, 96);
  bytes.set([2, 26], 104);
  bytes.writeUInt32LE(points.length, 107);
  [0.001, 0.001, 0.001, ...offset].forEach((value, at) => bytes.writeDoubleLE(value, 131 + 8 * at));
  if (record) {
    bytes[100] = 1;
    bytes.write('LASF_Projection', 229);
    bytes.writeUInt16LE(id, 245);
    bytes.writeUInt16LE(data.length, 247);
    bytes.set(data, 281);
  }
  points.forEach((point, index) => {
    const at = start + 26 * index;
    point.slice(0, 3).forEach((value, axis) => bytes.writeInt32LE(value, at + 4 * axis));
    point.slice(3).forEach((value, channel) => bytes.writeUInt16LE(value, at + 20 + 2 * channel));
  });
  return bytes;
}
