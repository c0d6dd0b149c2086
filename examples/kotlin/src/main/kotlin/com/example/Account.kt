package com.example

import dev.arrowsmith.ArrowColumn
import dev.arrowsmith.ArrowRecord
import dev.arrowsmith.ArrowValue
import java.math.BigDecimal

@ArrowValue
data class AccountId(val value: Long)

@ArrowRecord
data class Owner(val name: String)

/** Every property has a default, so it also has a constructor that takes nothing. Import uses the one that takes all. */
data class Account(
    val id: AccountId = AccountId(0),
    @ArrowColumn(scale = 2) val balance: BigDecimal = BigDecimal.ZERO,
    val isOpen: Boolean = false,
    val note: String? = null,
    var owners: List<Owner> = listOf(),
)

fun main() {
    val account = Account(AccountId(7), BigDecimal("12.50"), isOpen = true, owners = listOf(Owner("Ada")))
    println(AccountArrow.field().children().map { it.name() + if (it.nullable()) "?" else "" })
    println(AccountArrow.importRows(AccountArrow.export(listOf(account))))
}
