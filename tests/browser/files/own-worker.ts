// A worker script such as a user would write, with a few hooks for worker.test.ts.
import { serveTrees } from 'boxwood-bvh/worker';

const send = self.postMessage.bind(self);
let lastAnswer;
let stalls = false;

self.postMessage = (message, transfer) => {
  if (message.value) lastAnswer = message.value;
  send(message, transfer);
  while (stalls && message.boxwood === 'progress');
};

addEventListener('message', ({ data }) => {
  if (data.ask === 'stall') stalls = true;
  if (data.ask === 'crash') throw new Error('out of luck');
  if (data.ask === 'lengths') {
    const [{ positions, indices }] = lastAnswer.file.parts;
    const [{ boxes, order }] = lastAnswer.data;
    send({ lengths: [positions, indices, boxes, order].map((array) => array.byteLength) });
  }
});

// The client must wait for a script that is slow to start.
await new Promise((resolve) => setTimeout(resolve, 20));
serveTrees();
