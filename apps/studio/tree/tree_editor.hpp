#pragma once

#include <QListWidget>

#include "tree/checked_trees.hpp"
#include "tree/debugger_panel.hpp"

namespace studio {

class TreeEditor final : public Editor {
 public:
  /// Throws InputError if the text is not XML. Any other mistake is shown on its node.
  TreeEditor(Source source, std::function<std::shared_ptr<const World>()> world);

  [[nodiscard]] const TreeScene& scene() const { return scene_; }
  /// Declares the kinds of node of another file. Throws InputError.
  void add_model(const std::filesystem::path& path);
  std::string copy() override;
  void paste(const std::string& text) override;
  void remove() override;
  void select_all() override;
  Viewport* viewport() override { return view_; }

 private:
  void refresh() override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void read_inputs_again() override { refresh(); }
  /// `change` works on a copy of the document. Returns whether it was done. The selection follows its nodes.
  bool change(const QString& label, const std::function<void(Document&)>& change);
  /// Keeps what is shown and selected on the same things, wherever an edit has put them.
  void follow_edit(const Document& before);
  /// Of those, the nodes that are in the tree that is shown.
  void select(std::vector<Address> nodes);
  void set_port(const QString& name, const QString& typed);
  void check();
  void show_palette();
  void show_trees();
  void show_tree(std::size_t place);
  void show_ports();
  /// After the selected node, or under it if it takes children.
  [[nodiscard]] Address next_place() const;
  void add_node(const QListWidgetItem& chosen, const Address& address);
  QWidget* make_buttons();
  void ask_for_leaf();
  void ask_for_model();
  void generate();

  TreeScene scene_;
  std::vector<std::filesystem::path> models_;
  CheckedTrees checked_;
  TreeView* view_ = new TreeView(scene_);
  QListWidget* palette_ = new QListWidget;
  QComboBox* trees_ = new QComboBox;
  PropertyTable* ports_ = new PropertyTable;
  QLabel* verdict_ = plain_label();
  DebuggerPanel* debugger_;
};

}  // namespace studio
