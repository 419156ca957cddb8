import cornellRoom from '../../../assets/cornell-room.glb?url';
import house from '../../../assets/house.glb?url';
import stillLife from '../../../assets/still-life.glb?url';
import type { ViewAngles } from '../stage/camera-rig.js';

export interface Sample {
  title: string;
  about: string;
  url: string;
  viewAngles: ViewAngles;
}

/** All are in metres. The first is open at the start. */
export const SAMPLES: Sample[] = [
  {
    title: 'Still life',
    about: 'Leaves, metal and glaze',
    url: stillLife,
    viewAngles: { azimuth: 8, elevation: 18 },
  },
  {
    title: 'Cornell room',
    about: 'Lit by one panel, for the path tracer',
    url: cornellRoom,
    viewAngles: { azimuth: 0, elevation: 0 },
  },
  {
    title: 'House',
    about: 'Five rooms of closed solids',
    url: house,
    viewAngles: { azimuth: 24, elevation: 46 },
  },
];
