import { Refusal, type WebApi } from './web-api.ts';

export interface Device {
  id: string | null;
  name: string;
  type: string;
  is_restricted: boolean;
  supports_volume?: boolean;
  volume_percent: number | null;
}

export interface Playback {
  device: Device;
  is_playing: boolean;
  currently_playing_type: string;
  item: { name: string; artists?: { name: string }[]; show?: { name: string } } | null;
}

export interface PlayerCall {
  method: 'PUT' | 'POST';
  action: string;
  query?: Record<string, string>;
  body?: object;
}

export function readPlayback(api: WebApi): Promise<Playback | null> {
  return api.read('/me/player?additional_types=episode');
}

/** The devices that take commands. */
export async function listDevices(api: WebApi): Promise<Device[]> {
  const answer = await api.read<{ devices: Device[] }>('/me/player/devices');
  return answer?.devices.filter((device) => device.id && !device.is_restricted) ?? [];
}

export async function onlyDevice(api: WebApi): Promise<Device> {
  const [device, another] = await listDevices(api);
  if (!device || another) throw new Refusal(404, 'NO_ACTIVE_DEVICE');
  return device;
}

export function sendTo(
  api: WebApi,
  device: Device | null,
  { method, action, query, body }: PlayerCall,
): Promise<void> {
  const search = new URLSearchParams({ ...query, ...(device?.id && { device_id: device.id }) }).toString();
  return api.write(method, `/me/player/${action}${search && `?${search}`}`, body);
}

/** To the active device, or else to the only one. */
export async function send(api: WebApi, call: PlayerCall): Promise<void> {
  try {
    await sendTo(api, null, call);
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === 'NO_ACTIVE_DEVICE')) throw error;
    await sendTo(api, await onlyDevice(api), call);
  }
}
