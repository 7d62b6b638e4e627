import { expect, test } from 'vitest';
import { launchd, systemd } from './managers.ts';

const spec = {
  command: ['/opt/my node', '/a&b/100%/$x/wingman.js', 'up'],
  environment: { WINGMAN_HOME: '/h/"<q>"' },
  outputFile: '/h/out',
};

test('odd paths stay whole in a systemd unit', () => {
  const unit = systemd('/h/.config').render(spec);
  expect(unit).toContain('ExecStart="/opt/my node" "/a&b/100%%/$$x/wingman.js" "up"\n');
  expect(unit).toContain('Environment="WINGMAN_HOME=/h/\\"<q>\\""\n');
});

test('odd paths stay text in a launchd plist', () => {
  const plist = launchd('/h', 501).render(spec);
  expect(plist).toContain('<string>/a&amp;b/100%/$x/wingman.js</string>');
  expect(plist).toContain('<key>WINGMAN_HOME</key><string>/h/"&lt;q&gt;"</string>');
});
