// Slicers keep the names and roles of their objects in a file of their own. PrusaSlicer joins an
// object's volumes into one mesh, and lists them as ranges of triangles. Bambu Studio and OrcaSlicer
// make each a component, and call it a part.

import type { XmlElement } from './parse-xml.js';

export const SETTINGS_PATHS = ['Metadata/Slic3r_PE_model.config', 'Metadata/model_settings.config'];

export interface Volume {
  name?: string;
  /** Such as "ModelPart", "negative_part" or "SupportBlocker". */
  role?: string;
  /** The object that the component refers to. */
  id?: number;
  first?: number;
  last?: number;
}

export interface ObjectSettings {
  name?: string;
  volumes: Volume[];
}

/** Whether a volume is material, and does not just steer the slicer. */
export const isPrinted = ({ role = '' }: Volume): boolean =>
  !/modifier|negative|support/i.test(role);

/** Pass each element of a settings file to `read`. */
export class SlicerSettings {
  readonly objects = new Map<number, ObjectSettings>();
  private object: ObjectSettings = { volumes: [] };
  /** What the next metadata belongs to. */
  private owner: Volume = {};

  read(element: XmlElement): void {
    if (element.name === 'object') {
      this.object = { volumes: [] };
      this.owner = this.object;
      this.objects.set(element.number('id'), this.object);
    } else if (element.name === 'volume' || element.name === 'part') {
      const [id, first, last] = ['id', 'firstid', 'lastid'].map((name) =>
        element.optionalNumber(name),
      );
      this.owner = { id, first, last, role: element.text('subtype') };
      this.object.volumes.push(this.owner);
    } else if (element.name === 'metadata') {
      if (element.text('key') === 'name') this.owner.name ??= element.text('value');
      if (element.text('key') === 'volume_type') this.owner.role = element.text('value');
    } else if (element.name === 'plate') {
      this.owner = {};
    }
  }
}
