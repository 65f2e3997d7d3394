import './settings.css';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { usePanels } from '../shell/panels';
import { Modal } from '../ui/modal';
import { Segmented } from '../ui/segmented';
import { CoverPicker } from './cover-picker';
import { usePreferences } from './preferences';

export function SettingsDialog(): ReactNode {
  const { theme, language } = usePreferences();
  return (
    <Modal
      title={t('settings.title')}
      description={t('settings.detail')}
      onClose={() => usePanels.setState({ settings: false })}
    >
      <div className="setting">
        <h3>{t('settings.theme')}</h3>
        <Segmented
          label={t('settings.theme')}
          value={theme}
          options={[
            ['auto', t('settings.auto')],
            ['light', t('settings.light')],
            ['dark', t('settings.dark')],
          ]}
          onChange={(chosen) => usePreferences.setState({ theme: chosen })}
        />
      </div>
      <div className="setting">
        <h3>{t('settings.language')}</h3>
        <Segmented
          label={t('settings.language')}
          value={language}
          options={[
            ['auto', t('settings.auto')],
            ['en', 'English'],
            ['zh-CN', '简体中文'],
            ['ja', '日本語'],
          ]}
          onChange={(chosen) => usePreferences.setState({ language: chosen })}
        />
      </div>
      <CoverPicker />
    </Modal>
  );
}
