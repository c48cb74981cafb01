#include "level/answers_panel.hpp"

#include <QFormLayout>
#include <span>
#include <utility>

#include "skulk/report/findings.hpp"
#include "skulk/report/words.hpp"

namespace studio {
namespace {

/// Any more would leave the findings no room, so they go among those.
constexpr std::size_t kWarningsByBadge = 2;

}  // namespace

AnswersPanel::AnswersPanel(MapScene& scene) : scene_(scene) {
  static constexpr std::array kLegends{"Darker: can still win from there.",
                                       "Darker: watched for more of the time.",
                                       "No guard ever looks here.",
                                       "On some winning route.",
                                       "Darker: more routes. Dots: choke points.",
                                       ""};
  badge_->setObjectName("verdict");
  badge_->setAlignment(Qt::AlignCenter);
  badge_->setAutoFillBackground(true);
  badge_->setFont(QFont(font().family(), 17, QFont::Bold));
  badge_->setMinimumHeight(46);
  detail_->setWordWrap(true);
  warnings_->setObjectName("warnings");
  warnings_->setWordWrap(true);
  warnings_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  warnings_->setStyleSheet("background: #ffe9b0; color: #1f2733; padding: 6px;");
  warnings_->hide();
  findings_->setObjectName("findings");
  findings_->setWordWrap(true);
  findings_->setSpacing(2);
  findings_->setTextElideMode(Qt::ElideNone);
  findings_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  findings_->setResizeMode(QListView::Adjust);
  findings_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  layers_->addItems(
      {"Where the player can be now", "Time watched", "Always safe", "On a winning route", "Where routes go", "None"});
  legend_->setText(kLegends[0]);
  legend_->setEnabled(false);
  planners_->addItem("None");
  for (const std::string& name : planner_names()) planners_->addItem(qt(name));

  auto* form = new QFormLayout;
  for (const auto& [name, box] : {std::pair{"Layer", layers_}, {"Route", strategies_}, {"Planner", planners_}}) {
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    form->addRow(name, box);
  }
  form->insertRow(1, legend_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(3, 3, 3, 3);
  for (QWidget* widget : std::initializer_list<QWidget*>{badge_, warnings_, detail_, findings_})
    layout->addWidget(widget);
  layout->addLayout(form);

  connect(layers_, &QComboBox::activated, [this](int layer) {
    scene_.layer = static_cast<Layer>(layer);
    legend_->setText(kLegends[layer]);
    on_view_change();
  });
  connect(strategies_, &QComboBox::activated, [this](int row) {
    scene_.strategy = row > 0 ? std::optional<std::size_t>(row - 1) : std::nullopt;
    on_view_change();
  });
  connect(planners_, &QComboBox::activated, [this] { on_planner_change(); });
  connect(findings_, &QListWidget::itemClicked, [this](const QListWidgetItem* row) {
    const Item* item = scene_.items.holding(path_of(row->data(Qt::UserRole).toString().toStdString()));
    if (item != nullptr) scene_.selection = {item->path};
    on_view_change();
  });
  // Most answers come within a frame or two. Saying "solving" for each would flicker.
  staleness_.setSingleShot(true);
  connect(&staleness_, &QTimer::timeout, [this] { show_badge(); });
  show_badge();
}

void AnswersPanel::show_badge() {
  const Answer& answer = scene_.answer;
  const bool is_wrong = !answer.problems.empty();
  constexpr std::array kWords{"solved", "impossible", "undecided"};
  constexpr std::array kColours{ink::kBlue, ink::kOrange, ink::kGrey};
  badge_->setText(!scene_.is_fresh    ? "solving…"
                  : answer.has_failed ? "failed"
                  : is_wrong          ? "has mistakes"
                                      : kWords[index(answer.verdict)]);
  QPalette colours;
  colours.setColor(QPalette::Window, !scene_.is_fresh ? ink::kGrey
                                     : is_wrong       ? ink::kRed
                                                      : kColours[index(answer.verdict)]);
  colours.setColor(QPalette::WindowText, Qt::white);
  badge_->setPalette(colours);
  if (!scene_.is_fresh || is_wrong) return detail_->setText(" ");
  const Level& level = answer.world->level();
  const QString outcome = answer.route.empty()
                              ? answer.verdict == Verdict::kImpossible ? "Proved" : "Gave up"
                              : QString("Arrives at %1. Found").arg(qt(show_time(level, answer.route.back().tick)));
  detail_->setText(QString("%1 in %2 ms. %3")
                       .arg(outcome)
                       .arg(1e3 * answer.took.count(), 0, 'f', answer.took < Seconds{0.01} ? 1 : 0)
                       .arg(qt(answer.assurance + (answer.assurance.empty() ? "" : " ") + proviso(level))));
}

void AnswersPanel::show_warnings() {
  const std::span<const std::string> all = scene_.answer.warnings;
  QStringList lines;
  for (const std::string& warning : all.first(std::min(all.size(), kWarningsByBadge)))
    lines << "Warning: " + qt(warning);
  if (all.size() > kWarningsByBadge) lines << QString("And %1 more below.").arg(all.size() - kWarningsByBadge);
  warnings_->setText(lines.join("\n\n"));
  warnings_->setVisible(!all.empty());
}

void AnswersPanel::show_strategies() {
  const Answer& answer = scene_.answer;
  strategies_->clear();
  strategies_->addItem("The solver's");
  for (std::size_t i = 0; answer.analysis && i < std::min<std::size_t>(answer.analysis->strategies.size(), 20); ++i) {
    const Strategy& strategy = answer.analysis->strategies[i];
    strategies_->addItem(QString("Strategy %1 · %2% · %3")
                             .arg(i + 1)
                             .arg(std::lround(100 * strategy.share))
                             .arg(qt(show_time(answer.world->level(), strategy.example.back().tick))));
  }
  strategies_->setCurrentIndex(scene_.strategy ? static_cast<int>(*scene_.strategy) + 1 : 0);
}

void AnswersPanel::refresh() {
  if (!scene_.is_fresh) {
    if (!staleness_.isActive()) staleness_.start(60);
    return;
  }
  staleness_.stop();
  show_badge();
  show_warnings();
  show_strategies();
  const Answer& answer = scene_.answer;
  findings_->clear();
  const auto add = [&](const QString& words, const QColor& colour) {
    auto* row = new QListWidgetItem(words, findings_);
    if (colour.isValid()) row->setForeground(colour);
    return row;
  };
  for (const Problem& problem : answer.problems)
    add(QString("%1\nFix: %2")
            .arg(qt(Problem{problem.file, problem.line, problem.key, problem.cause, ""}.text()), qt(problem.fix)),
        ink::kRed)
        ->setData(Qt::UserRole, qt(problem.key));
  for (std::size_t i = kWarningsByBadge; i < answer.warnings.size(); ++i)
    add("Warning: " + qt(answer.warnings[i]), ink::kOrange);
  for (const Outcome& intent : answer.intents) {
    constexpr std::array kMarks{"✓", "✗", "?"};
    constexpr std::array kColours{ink::kGreen, ink::kRed, ink::kGrey};
    const bool holds = intent.status == Outcome::Status::kHolds;
    add(QString("%1 Expected: %2%3")
            .arg(kMarks[index(intent.status)], qt(intent.intent), holds ? QString() : "; " + qt(intent.finding)),
        kColours[index(intent.status)]);
  }
  if (answer.extent != Answer::Extent::kWhole) add("Analysing…", ink::kGrey);
  if (!answer.analysis) return;
  std::string topic;
  for (const Finding& finding : findings_of(answer.world->level(), *answer.analysis)) {
    constexpr std::array kSure{"proved", "bounded", "sampled"};
    if (finding.is_warning) continue;
    if (std::exchange(topic, finding.topic) != finding.topic) {
      QListWidgetItem* heading = add(qt(topic), {});
      heading->setFont(QFont(font().family(), font().pointSize(), QFont::Bold));
      heading->setTextAlignment(Qt::AlignBottom);
      heading->setSizeHint({1, 2 * fontMetrics().height()});
      heading->setFlags(Qt::ItemIsEnabled);
    }
    add(QString("%1 (%2)").arg(qt(finding.words), finding.certainty ? kSure[index(*finding.certainty)] : "undecided"),
        {});
  }
}

}  // namespace studio
