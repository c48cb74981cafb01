#pragma once

#include <QComboBox>
#include <QProgressBar>
#include <QSlider>

#include "cell_table.hpp"
#include "editor.hpp"
#include "skulk/ai/sound_selector.hpp"

namespace studio {

/// The tables of a Bayesian network, and what a guard with them would do about what it hears.
class SoundEditor final : public Editor {
 public:
  /// Throws InputError if the text is not such a network.
  explicit SoundEditor(Source source);

 private:
  void refresh() override;
  void show_table();
  void show_odds();

  ai::Network network_;
  QComboBox* variables_ = new QComboBox;
  CellTable* table_ = new CellTable;
  std::array<QSlider*, kSoundKinds> sliders_{};
  std::array<QProgressBar*, kSoundKinds + 1> bars_{};
  QLabel* choice_ = plain_label();
};

}  // namespace studio
